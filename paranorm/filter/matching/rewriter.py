"""Rewrite lines until they are stable, many at a time."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, repeat
from operator import itemgetter
from typing import NamedTuple

from paranorm.filter.matching.matcher import Matcher, apply_edits
from paranorm.filter.matching.patterns import Edit
from paranorm.filter.matching.settling import FREE_PASSES, Rewrite, settle
from paranorm.filter.rules import Rule, RuleSet

# The span of a line in the text, and that of its edits in their list.
_Line = tuple[int, int, int, int]


class Explanation(NamedTuple):
    text: str
    rewrites: list[Rewrite]


class Found(NamedTuple):
    """The minor wording of `rule` is text[start:end]."""

    rule: Rule
    start: int
    end: int


class Rewriter:
    """With `verbatim`, each line is a whole text of bare words: nothing in it is protected or repaired."""

    def __init__(self, rule_set: RuleSet, *, verbatim: bool = False) -> None:
        self._matcher = Matcher(rule_set, verbatim=verbatim)

    def rewrite(self, text: str) -> str:
        padded = f"\n{text}\n"
        if not (found := self._matcher.run(padded)):
            return text
        edits, doubts = found
        if not edits:
            return text
        if doubts:
            self._settle(padded, edits, doubts)
        return apply_edits(padded, edits, 1, -1)

    __call__ = rewrite

    def explain(self, text: str) -> Explanation:
        lines, rewrites, offset = [], [], 0
        for line in text.split("\n"):
            result, steps = settle(self._matcher, line)
            lines.append(result)
            rewrites += [step._replace(start=step.start + offset, end=step.end + offset) for step in steps]
            offset += len(line) + 1
        return Explanation("\n".join(lines), rewrites)

    def find(self, text: str) -> list[Found]:
        edits = self._matcher.edits(f"\n{text}\n", finding=True)
        return [Found(pattern.rule, start - 1, stop - 1) for start, stop, _, pattern in edits]

    def _settle(self, text: str, edits: list[Edit], doubts: list[int]) -> None:
        """Make the free passes on the doubtful lines together. The few that change even then are settled one by one.

        The edits of a line that changes again become one, which writes the whole line.
        """
        pending = {
            (start, stop, first, beyond): apply_edits(text, edits[first:beyond], start, stop)
            for start, stop, first, beyond in _edited_lines(text, edits, doubts)
        }
        results: dict[_Line, str] = {}
        for _ in range(FREE_PASSES):
            if pending:
                pending = self._pass_over(pending)
                results |= pending
        results |= {line: settle(self._matcher, text[line[0] : line[1]])[0] for line in pending}
        for (start, stop, first, beyond), result in results.items():
            pattern = edits[first][3]
            edits[first:beyond] = [(start, stop, result, pattern), *[(stop, stop, "", pattern)] * (beyond - first - 1)]

    def _pass_over(self, lines: dict[_Line, str]) -> dict[_Line, str]:
        """The lines that change, as they become."""
        text = "\n".join(["", *lines.values(), ""])
        if not (edits := self._matcher.edits(text)):
            return {}
        keys, results = list(lines), apply_edits(text, edits).split("\n")
        starts = [start for start, _, _, _ in edits]
        numbers = accumulate(map(text.count, repeat("\n"), [0, *starts], starts))
        return {keys[number - 1]: results[number] for number in numbers}


def _edited_lines(text: str, edits: list[Edit], offsets: list[int]) -> Iterator[_Line]:
    """The lines that hold one of `offsets` and an edit."""
    starts = list(map(itemgetter(0), edits))
    stop = beyond = 0
    for at in sorted(offsets):
        if at > stop:
            start, stop = text.rfind("\n", 0, at) + 1, text.find("\n", at)
            first = bisect_left(starts, start, beyond)
            beyond = bisect_left(starts, stop, first)
            if first < beyond:
                yield start, stop, first, beyond
