"""Rewrite one line until it is stable, keeping track of where each rewrite came from."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

from paranorm.filter.matching.matcher import Matcher, apply_edits
from paranorm.filter.matching.patterns import Edit, Pattern
from paranorm.filter.rules import Rule

# Nearly every line is stable after this many passes, so they go unchecked and Normalizer can make them in bulk.
FREE_PASSES = 3
MAX_PASSES = 100
MAX_GROWTH = 50
_GROWTH_ALLOWANCE = 10_000


class Rewrite(NamedTuple):
    """`rule` turned `before` into `after`, in pass `step`; that text stems from original[start:end]."""

    rule: Rule
    start: int
    end: int
    before: str
    after: str
    step: int


class _Placed(NamedTuple):
    """An edit's span after its pass and before it, and the patterns that led to it."""

    start: int
    stop: int
    old_start: int
    old_stop: int
    lineage: frozenset[Pattern]


def settle(matcher: Matcher, line: str) -> tuple[str, list[Rewrite]]:
    """Rules that cycle or grow without end on this line are not applied to it."""
    result, rewrites, met_runaway = _settle_without_runaways(matcher, line)
    # Another run would start with nothing banned, and must find nothing to change either.
    if met_runaway and rewrites and _settle_without_runaways(matcher, result)[0] != result:
        return line, []
    return result, rewrites


def _settle_without_runaways(matcher: Matcher, line: str) -> tuple[str, list[Rewrite], bool]:
    banned: set[Pattern] = set()
    while True:
        result, rewrites, runaways = _run_passes(matcher, line, banned)
        if not runaways:
            return result, rewrites, bool(banned)
        banned |= runaways


def _run_passes(matcher: Matcher, line: str, banned: set[Pattern]) -> tuple[str, list[Rewrite], set[Pattern]]:
    text = f"\n{line}\n"
    passes: list[list[_Placed]] = []
    rewrites: list[Rewrite] = []
    runaways: set[Pattern] = set()
    while not runaways and (edits := matcher.edits(text, banned)):
        exhausted = len(passes) >= MAX_PASSES or len(text) > MAX_GROWTH * len(line) + _GROWTH_ALLOWANCE
        placed, growth = [], 0
        for edit in edits:
            start, stop, replacement, pattern = edit
            origin, origin_stop, lineage = _trace_back(passes, edit)
            # Rewriting its own output is fine for a rule that shrinks it, since that must end.
            if len(passes) >= FREE_PASSES and (exhausted or (pattern in lineage and len(replacement) >= stop - start)):
                runaways |= {pattern, *lineage}
            rewrites.append(
                Rewrite(pattern.rule, origin - 1, origin_stop - 1, text[start:stop], replacement, len(passes) + 1)
            )
            placed.append(_Placed(start + growth, start + growth + len(replacement), start, stop, lineage | {pattern}))
            growth += len(replacement) - (stop - start)
        passes.append(placed)
        text = apply_edits(text, edits)
    return text[1:-1], rewrites, runaways


def _trace_back(passes: list[list[_Placed]], edit: Edit) -> tuple[int, int, frozenset[Pattern]]:
    """The original span that an edit's text stems from, and the patterns that made that text."""
    start, stop = edit[:2]
    lineage: frozenset[Pattern] = frozenset()
    for placed in reversed(passes):
        first = bisect_right(placed, start, key=attrgetter("stop"))
        beyond = bisect_left(placed, stop, key=attrgetter("start"))
        touched = placed[first:beyond]
        lineage = lineage.union(*(earlier.lineage for earlier in touched))
        start = touched[0].old_start if touched and touched[0].start <= start else start - _drift(placed, first)
        stop = touched[-1].old_stop if touched and touched[-1].stop >= stop else stop - _drift(placed, beyond)
    return start, stop, lineage


def _drift(placed: list[_Placed], count: int) -> int:
    """How far the first `count` edits of a pass moved the text after them."""
    return placed[count - 1].stop - placed[count - 1].old_stop if count else 0
