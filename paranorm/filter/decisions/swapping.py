"""Turn the contexts that the corpus gave for two wordings of a family into rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product

from paranorm.filter.rules import Rule, Swap
from paranorm.text.agreement import agreeing_form, changing_forms
from paranorm.text.case import fold
from paranorm.text.profiles import profile

_ANY_CONTENT_WORD = "*"


class Swaps:
    """The swaps of a rule set, by the wordings that a person may name, in any case."""

    def __init__(self, swaps: Iterable[Swap]) -> None:
        self._by_standard: defaultdict[str, list[Swap]] = defaultdict(list)
        self._by_major: defaultdict[str, list[Swap]] = defaultdict(list)
        for swap in swaps:
            self._by_standard[fold(swap.standard)].append(swap)
            self._by_major[fold(swap.major)].append(swap)

    def to(self, standard: str, over: str | None = None) -> list[Swap]:
        """Those that write `standard` for `over`, or for its whole family. Any form names all the forms."""
        standard, over = fold(standard), over and fold(over)
        swaps = [swap for swap in self._by_standard.get(standard, ()) if over in (None, fold(swap.wording))]
        if swaps:
            return swaps
        named = {swap[:2] for swap in self._by_major.get(standard, ()) if over in (None, fold(swap.minor))}
        return [swap for pair in sorted(named) for swap in self._by_standard[fold(pair[1])] if swap[:2] == pair]


def swap_rules(swap: Swap, lang: str | None) -> Iterator[Rule]:
    """The rules have no ids yet. They are a person's own, and so match in any case."""
    only_left = None if swap.only_left is None else _with_sound_forms(swap.only_left, lang)
    lefts, avoid_left = _side(only_left, _with_sound_forms(swap.avoid_left, lang), lang)
    rights, avoid_right = _side(swap.only_right, swap.avoid_right, lang)
    for left, right in product(lefts, rights):
        yield Rule("", swap.minor, swap.major, left, right, avoid_left, avoid_right)


@cache
def usual_forms(lang: str | None) -> dict[str, str]:
    """The form that a word has before a consonant, where that is another: a for an."""
    forms = {form: agreeing_form(lang, form, "table") for form in sorted(changing_forms(lang))}
    return {form: usual for form, usual in forms.items() if usual and usual != form}


def _with_sound_forms(words: Sequence[str], lang: str | None) -> list[str]:
    return [*words, *(form for form, usual in usual_forms(lang).items() if usual in words)]


def _side(
    only: Sequence[str] | None, avoided: Sequence[str], lang: str | None
) -> tuple[Sequence[str | None], list[str]]:
    """The contexts that get a rule each, and the words that those rules avoid."""
    if only is None:
        return [None], list(avoided)
    if _ANY_CONTENT_WORD in only:
        return [None], sorted({*map(fold, profile(lang).function_words), *avoided}.difference(only))
    return only, []
