"""Which letter case a rule matches in, and how its replacement follows."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from paranorm.filter.matching.conditions import Condition
from paranorm.filter.matching.patterns import Pattern
from paranorm.text.boundaries import word_after
from paranorm.text.case import capitalize, fold, plain, title_case
from paranorm.text.profiles import profile
from paranorm.text.sentences import follows_plain_stop, starts_sentence

# A replacement, and when it is the right one.
Reading = tuple[str, tuple[Condition, ...]]

_WINDOW = 60
_SENTENCE_EDGE = re.compile(r"[\n\t<>]|(?<=[.?!:]) ")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_NAME_AHEAD = re.compile(r" (?:(\w{1,3}) )?(\w+)")
_CAPITAL_AHEAD = re.compile(r"(?: [a-z]{1,4}){0,2} [^\W\da-z]")
# Too short, or not to be said as a word: ID, HTML, CPU, FAQ.
_INITIALS = re.compile(r"[a-z]{2}|[b-df-hj-np-tv-xz]+|[bcdfgj-np-rtvxz][bcdfgjkmpqstvxz][a-z]{1,2}|[a-z]{2,3}q")


def readings(pattern: Pattern, before: str, found: str, lang: str | None) -> list[Reading]:
    """The replacements for the pattern when it is spelled `found`. The first whose conditions hold is right."""
    heads: tuple[Condition, ...] = () if before in ("\n", "\t") else (_starts_sentence,)
    choose = _in_corpus_case if pattern.is_mined else _in_any_case
    options = list(choose(pattern, plain(found), heads, profile(lang or "en").small_in_titles))
    while len(options) > 1 and options[-2][0] == options[-1][0] and not options[-1][1]:
        del options[-2]
    return [(new.replace("'", "’") if "’" in found else new, needs) for new, needs in options]


def _in_corpus_case(
    pattern: Pattern, found: str, heads: tuple[Condition, ...], small: Collection[str]
) -> Iterator[Reading]:
    """A capital that the corpus does not have marks a name or a title, unless it only opens a sentence."""
    replacement = pattern.replacement
    at_head = replacement if pattern.lead else capitalize(replacement)
    if found == pattern.text:
        if found[0].isupper():
            yield at_head, heads
        yield replacement, ()
    elif found == capitalize(pattern.text):
        if found.isalpha():
            heads += (_starts_no_name,)
        elif not _has_lower_case_word(found, small):
            heads += (_starts_no_title(small),)
        yield at_head, heads
    elif found.isupper():
        yield replacement.upper(), (shouts,)


def _in_any_case(
    pattern: Pattern, found: str, heads: tuple[Condition, ...], small: Collection[str]
) -> Iterator[Reading]:
    core, own_core = pattern.core(found), pattern.core(pattern.text)
    # A word that the rule leaves alone keeps the writer's case: can i => may i.
    kept = dict(zip(own_core.split(" ")[1:], core.split(" ")[1:], strict=False))
    own_capital = own_core[:1].isupper()
    if core.isupper():
        is_acronym = core.isalpha() and _is_acronym(core, pattern.replacement, small)
        if core != own_core and len(core) > 1 and not is_acronym:
            yield pattern.replacement.upper(), ()
            return
        yield pattern.replacement.upper(), (shouts,)
        if is_acronym:
            own_capital, kept[own_core] = True, core
    replacement = " ".join(kept.get(word, word) for word in pattern.replacement.split(" "))
    if not core[:1].isupper():
        yield replacement, ()
        return
    own_capital |= word_after(core, 0) == "I" and word_after(replacement, 0) != "i"
    # A language without small words in titles has no Title Case.
    if small and not _has_lower_case_word(found, small):
        raised = [
            word
            for word, own in zip(core.split(" ")[1:], own_core.split(" ")[1:], strict=False)
            if word != own and word_after(word, 0) != "I"
        ]
        raises_small = any(word.lower() in small for word in raised)
        # A word that stays may be a name.
        if raises_small or any(word.istitle() and word not in replacement.split(" ") for word in raised):
            yield title_case(replacement, () if raises_small else small), ()
            return
        yield title_case(replacement, small), (partial(_is_in_title, small),)
        if not own_capital:
            yield title_case(replacement, small), (partial(_follows_a_word, pattern.lead),)
    if own_capital and not pattern.lead:
        yield capitalize(replacement), heads
    yield (replacement if own_capital else capitalize(replacement)), ()


def _has_lower_case_word(found: str, small: Collection[str]) -> bool:
    return any(word.islower() and word not in small for word in found.split(" "))


def _is_acronym(found: str, replacement: str, small: Collection[str]) -> bool:
    """Whether `found` has its capitals by nature, and `replacement` has not."""
    letters, words = fold(found), fold(replacement).split()
    if len(words) == 1 and _INITIALS.fullmatch(words[0]):
        return False
    initials = {"".join(word[0] for word in words if word not in left_out) for left_out in (small, ())}
    return bool(_INITIALS.fullmatch(letters)) or (len(words) > 1 and (len(letters) <= 3 or letters in initials))


def _starts_sentence(text: str, start: int, stop: int) -> bool:
    return follows_plain_stop(text, start) is not None or starts_sentence(text, start)


def _follows_a_word(lead: int, text: str, start: int, stop: int) -> bool:
    return text[start + lead - 1] == " " and text[start + lead - 2].isalpha()


def _starts_no_name(text: str, start: int, stop: int) -> bool:
    """Whether no capitalized word follows, at once or after a small one: Big Ben, University of Oslo."""
    following = _NAME_AHEAD.match(text, stop)
    return not (following and any(word and word[0].isupper() and word != "I" for word in following.groups()))


def _starts_no_title(small: Collection[str]) -> Condition:
    return lambda text, start, stop: not (_CAPITAL_AHEAD.match(text, stop) and _is_in_title(small, text, start, stop))


def _is_in_title(small: Collection[str], text: str, start: int, stop: int) -> bool:
    """Whether the other words are capitalized, small ones apart, and no sentence's punctuation closes them."""
    before, after = _rest_of_sentence(text, start, stop)
    after = after.rstrip()
    if after.endswith((".", "?", "!")) and not after.endswith("..."):
        return False
    first, later = _WORD.findall(before), _WORD.findall(after)
    if first and first[0].islower():
        return False
    telling = [word for word in first[1:] + later if word not in small and not word.isupper()]
    return bool(telling) and not any(map(str.islower, telling))


def shouts(text: str, start: int, stop: int) -> bool:
    """Whether the words around are in capitals too, and are more than other acronyms."""
    around = " ".join(_rest_of_sentence(text, start, stop))
    if around != around.upper():
        return False
    words = _WORD.findall(around)
    has_words = any(word.isupper() and not (len(word) > 2 and _INITIALS.fullmatch(word.lower())) for word in words)
    return has_words or " " in text[start:stop]


def _rest_of_sentence(text: str, start: int, stop: int) -> tuple[str, str]:
    return (
        _SENTENCE_EDGE.split(text[max(0, start - _WINDOW) : start])[-1],
        _SENTENCE_EDGE.split(text[stop : stop + _WINDOW], 1)[0],
    )
