"""What is left to do for a hit of the automaton, worked out once for each way in which a text spells it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from paranorm.filter.matching.casing import readings
from paranorm.filter.matching.conditions import Condition, allows_word_after, allows_word_before, conditions
from paranorm.filter.matching.patterns import Pattern, spell, spell_bare, with_stand_ins
from paranorm.filter.matching.repairs import forms_at_risk, may_need_repair_after
from paranorm.filter.matching.skeletons import LINE_EDGE, lined_skeleton, skeleton
from paranorm.filter.rules import Rule
from paranorm.text.boundaries import HEAD, is_clitic
from paranorm.text.case import fold
from paranorm.text.languages import segmenter


class Spelling(NamedTuple):
    """One way to rewrite a hit."""

    pattern: Pattern
    replacement: str
    # How much of the match stays after it.
    trail: int
    # It changes the core, and no word beside it can need repair.
    is_simple: bool
    conditions: tuple[Condition, ...] = ()
    # These can fail only beside one of the suspects, which are words of the skeleton.
    rare_conditions: tuple[Condition, ...] = ()
    suspects_before: frozenset[bytes] = frozenset()
    suspects_after: frozenset[bytes] = frozenset()
    # It is simple after any word but the suspects.
    is_mostly_simple: bool = False


class Speller:
    """Reads rules as prose."""

    scanned = staticmethod(skeleton)

    def __init__(self, lang: str | None) -> None:
        self._lang = lang
        self.segment = segmenter(lang) if lang else None

    def text(self, rule: Rule) -> str:
        return with_stand_ins(spell(rule, rule.minor))

    def padding(self, text: str, rule: Rule, is_latin: bool) -> tuple[bool, bool]:
        """Whether the key starts and ends with a blank. Without one, the key of "that," would be in every "that "."""
        first, last = text[0], text[-1]
        return (
            is_latin and first.isascii() and first.isalnum() and not is_clitic(text),
            is_latin and last.isascii() and (last.isalnum() or (rule.is_mined and last in ',;:)"')),
        )

    def sought(self, rules: dict[bytes, list[Rule]]) -> Iterable[bytes]:
        """The skeleton keys, as they show in `scanned` text."""
        return rules

    def pattern(self, rule: Rule) -> Pattern:
        return Pattern(rule, segmented=bool(self.segment))

    def spellings(self, pattern: Pattern, before: str, found: str, after: str) -> Iterator[Spelling]:
        """`before` and `after` are the characters beside `found`, or "" where they are not known."""
        if fold(found) != fold(pattern.text) or not pattern.keeps_placeholders:
            return
        # A mined rule takes a capital that it does not have only at a head. One that it has, as I, shows nothing.
        adds_capital = found[0].isupper() and not pattern.text[0].isupper()
        is_head = before == "\t" or (adds_capital and (before == "\n" or (pattern.is_mined and not found.isupper())))
        needs = list(conditions(pattern, before, after, is_head=is_head))
        if pattern.segmented:
            from paranorm.filter.matching.segments import fits_segments

            needs.append(partial(fits_segments, pattern, self.segment))
        rare: list[Condition] = []
        suspects_before = suspects_after = frozenset[bytes]()
        if pattern.rule.avoid_left and not pattern.segmented:
            if is_head or (before == "\n" and not found[0].islower()):
                if HEAD in pattern.avoid_left:
                    return
            elif before == " " and found[0].islower():
                rare.append(allows_word_before(pattern.avoid_left))
                suspects_before = _last_skeleton_words(pattern.avoid_left)
            else:
                needs.append(allows_word_before(pattern.avoid_left))
        if pattern.rule.avoid_right and not pattern.segmented:
            (rare if after == " " else needs).append(allows_word_after(pattern.avoid_right))
            if after == " ":
                suspects_after = _first_skeleton_words(pattern.avoid_right)
        core = pattern.core(found)
        for new, case_needs in readings(pattern, before, found, self._lang):
            spelling = Spelling(
                pattern, new, pattern.trail, False, (*case_needs, *needs), (*rare,), suspects_before, suspects_after
            )
            if not pattern.changes or new in ("", core) or may_need_repair_after(self._lang, core, new):
                yield spelling
            elif not (forms := forms_at_risk(self._lang, core, new)):
                yield spelling._replace(is_simple=True)
            else:
                yield spelling._replace(
                    is_mostly_simple=before == " " and not pattern.lead,
                    suspects_before=suspects_before | _last_skeleton_words(forms),
                )


class BareSpeller(Speller):
    """Reads rules as words between spaces, where a line is a sentence."""

    scanned = staticmethod(lined_skeleton)

    def __init__(self) -> None:
        super().__init__(None)

    def text(self, rule: Rule) -> str:
        return spell_bare(rule)

    def padding(self, text: str, rule: Rule, is_latin: bool) -> tuple[bool, bool]:
        return True, True

    def sought(self, rules: dict[bytes, list[Rule]]) -> Iterable[bytes]:
        """A rule for "the" at a line's head is no hit at every other "the"."""
        return {
            before + key[1:-1] + after
            for key, alike in rules.items()
            for rule in alike
            for before in ((LINE_EDGE,) if rule.at_head else (LINE_EDGE, b" "))
            for after in ((LINE_EDGE,) if rule.at_end else (LINE_EDGE, b" "))
        }

    def pattern(self, rule: Rule) -> Pattern:
        return Pattern(rule, verbatim=True)

    def spellings(self, pattern: Pattern, before: str, found: str, after: str) -> Iterator[Spelling]:
        starts = before == "\n" or (before == " " and not pattern.at_head)
        ends = after == "\n" or (after == " " and not pattern.at_end)
        if starts and ends and found == pattern.text:
            takes_space = not pattern.replacement and (bool(pattern.trail) or after == " ")
            is_simple = takes_space or (pattern.changes and bool(pattern.replacement))
            yield Spelling(pattern, pattern.replacement, pattern.trail - takes_space, is_simple)


# A neighbour that is no plain word shows in the skeleton as an empty one.
@lru_cache(maxsize=1 << 12)
def _last_skeleton_words(avoided: frozenset[str]) -> frozenset[bytes]:
    return frozenset([b"", *(skeleton(word).rpartition(b" ")[2] for word in avoided)])


@lru_cache(maxsize=1 << 12)
def _first_skeleton_words(avoided: frozenset[str]) -> frozenset[bytes]:
    """The first word of don't is do."""
    words = [skeleton(word).partition(b" ")[0] for word in avoided]
    return frozenset([b"", *words, *(word + skeleton("n") for word in words)])
