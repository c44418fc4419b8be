"""One pass over a text: which rules apply where."""

from collections.abc import Collection, Iterable, Iterator
from operator import itemgetter

from paranorm.filter.matching.labels import MARKS, Messages
from paranorm.filter.matching.patterns import Edit, Pattern
from paranorm.filter.matching.protected import SIGN, Guard
from paranorm.filter.matching.repairs import repaired, takes_form_from_next_word
from paranorm.filter.matching.scanner import Plan, build_scanners
from paranorm.filter.matching.skeletons import TO_SIGNED_SKELETON, lined_skeleton, with_narrow_signs
from paranorm.filter.matching.spellings import BareSpeller, Speller, Spelling
from paranorm.filter.rules import Rule, RuleSet
from paranorm.text.case import fold

# The edits in order and apart, and offsets into the lines that another pass might change, in any order.
Pass = tuple[list[Edit], list[int]]

_SIGN = bytes([SIGN])
_BLANK = ord(" ")
_NEAR = 40


class Matcher:
    def __init__(self, rule_set: RuleSet, *, verbatim: bool = False) -> None:
        self._verbatim = verbatim
        self._lang = rule_set.lang
        speller = BareSpeller() if verbatim else Speller(rule_set.lang)
        self._latin, self._other = build_scanners(_with_shields(rule_set.rules), speller)

    def edits(self, text: str, banned: Collection[Pattern] = (), *, finding: bool = False) -> list[Edit]:
        """When `finding`, the edits are the places where rules hold, and change nothing."""
        return found[0] if (found := self.run(text, banned, finding)) else []

    def run(
        self, text: str, banned: Collection[Pattern] = (), finding: bool = False, reads_marks: bool = True
    ) -> Pass | None:
        """`text` must start and end with a line break."""
        symbols = (text if text.isascii() else with_narrow_signs(text)).encode("ascii", "replace")
        symbols = symbols.translate(TO_SIGNED_SKELETON)
        guard = messages = None
        if SIGN in symbols:
            if not self._verbatim:
                messages = Messages(text) if reads_marks and any(map(text.__contains__, MARKS)) else None
                guard = Guard(text, symbols, messages.line_starts if messages else ())
            symbols = symbols.replace(_SIGN, b" ")

        matches = []
        if (scanner := self._latin) is not None:
            for _, start, stop in scanner.find(lined_skeleton(text) if self._verbatim else symbols, True):
                for offset, plan in scanner[text[start:stop]]:
                    matches.append((start + offset, plan))
        if (scanner := self._other) is not None:
            for _, start, stop in scanner.find(scanner.prepare(text), True):
                for offset, plan in () if start % 4 else scanner[text[start // 4 : stop // 4]]:
                    matches.append((start // 4 + offset, plan))
        if messages is None or not messages.line_starts:
            return self._choose(text, symbols, matches, guard, banned, finding) if matches else None

        edits, doubts = self._choose(text, symbols, matches, guard, banned, finding)
        if found := self.run(messages.text, banned, finding, reads_marks=False):
            in_messages = list(messages.raw_edits(found[0]))
            doubts += map(itemgetter(0), in_messages)
            edits = sorted(edits + in_messages, key=itemgetter(0))
        return edits, doubts

    def _choose(
        self,
        text: str,
        symbols: bytes,
        matches: list[tuple[int, Plan]],
        guard: Guard | None,
        banned: Collection[Pattern],
        finding: bool,
    ) -> Pass:
        """Of the matches that hold, the leftmost and then the longest."""
        matches.sort()
        edits: list[Edit] = []
        doubts: list[int] = []
        needed_until, changed_until = -1, 0
        plain_until = 0 if guard or banned or finding else len(text)
        for core_start, (_, lead, length, trail, conditions, suspects, new, pattern, spelling) in matches:
            if core_start < needed_until:
                if core_start >= changed_until:
                    doubts.append(core_start)
                continue
            start = core_start - lead
            core_stop = core_start + length
            stop = core_stop + trail
            for holds in conditions:
                if not holds(text, start, stop):
                    doubts.append(core_start)
                    break
            else:
                if start > plain_until and guard and not (banned or finding):
                    plain_until = guard.clear_until(start)
                # Most matches stand alone, among words that are no concern of any rule.
                if suspects and needed_until + 1 < start < plain_until:
                    before, after = suspects
                    if not (
                        (before and symbols[symbols.rfind(_BLANK, 0, start - 1) + 1 : start - 1] in before)
                        or (after and symbols[stop + 1 : symbols.find(_BLANK, stop + 1)] in after)
                    ):
                        edits.append((core_start, core_stop, new, pattern))
                        needed_until, changed_until = stop, core_stop
                        continue
                doubts.append(core_start)
                if start > plain_until and guard and guard.forbids(start, stop, pattern.is_mined):
                    continue
                for holds in spelling.rare_conditions:
                    if not holds(text, start, stop):
                        break
                else:
                    if finding:
                        needed_until = core_stop
                        if pattern.rule.confidence >= 0:
                            edits.append((core_start, core_stop, text[core_start:core_stop], pattern))
                    elif pattern in banned or self._add(text, (core_start, core_stop, new, pattern), spelling, edits):
                        needed_until = max(stop, edits[-1][1]) if edits else stop
        return edits, doubts

    def _add(self, text: str, edit: Edit, spelling: Spelling, edits: list[Edit]) -> bool:
        """Add the edit if it can be made now. One that changes nothing, or waits, still keeps its place."""
        start, stop, new, pattern = edit
        if not spelling.is_simple and (not pattern.changes or new == text[start:stop]):
            return True
        if edits and self._must_wait(text, edits[-1], edit):
            return True
        fitted = edit if spelling.is_simple else self._fitted(text, edit)
        if fitted and fitted[2] != text[fitted[0] : fitted[1]] and (not edits or fitted[0] >= edits[-1][1]):
            edits.append(fitted)
        return bool(fitted)

    def _must_wait(self, text: str, earlier: Edit, edit: Edit) -> bool:
        """Neighbours may share context words. One that reads a word which is changing waits for the next pass.

        A rule with words to avoid reads the word beside it, and so does one that writes a or an.
        """
        earlier_start, changed_until, written, earlier_pattern = earlier
        core_start, _, _, pattern = edit
        is_far = core_start - pattern.lead > changed_until + earlier_pattern.trail + _NEAR
        if is_far or text.find("\n", changed_until, core_start) >= 0:
            return False
        if changed_until > core_start - pattern.lead - 2 * bool(pattern.rule.avoid_left):
            return True
        if earlier_pattern.rule.avoid_right and core_start < changed_until + earlier_pattern.trail + 2:
            return True
        return (
            not self._verbatim
            and not any(map(str.isalnum, text[changed_until:core_start]))
            and takes_form_from_next_word(self._lang, text[earlier_start:changed_until], written)
        )

    def _fitted(self, text: str, edit: Edit) -> Edit | None:
        """A dropped wording takes a space with it, and the words around agree with what is new."""
        start, stop, new, pattern = edit
        if not new and text[stop] == " ":
            edit = start, stop + 1, new, pattern
        elif not new and text[start - 1] == " ":
            edit = start - 1, stop, new, pattern
        return edit if self._verbatim else repaired(self._lang, text, edit)


def apply_edits(text: str, edits: Iterable[Edit], at: int = 0, end: int | None = None) -> str:
    """text[at:end] with the edits made."""
    pieces: list[str] = []
    for start, stop, replacement, _ in edits:
        pieces.append(text[at:start])
        pieces.append(replacement)
        at = stop
    pieces.append(text[at:end])
    return "".join(pieces)


def _with_shields(rules: Iterable[Rule]) -> Iterator[Rule]:
    """With tv => tv set, "tv set" is already standard: a longer rule that changes nothing shields it."""
    shields = []
    for rule in rules:
        yield rule
        if len(rule.major) > len(rule.minor) and not rule.is_mined and fold(rule.minor) in fold(rule.major):
            shields.append(rule._replace(minor=rule.major, confidence=-1))
    yield from shields
