"""The changes that an explanation amounts to: what a reader would call one finding each."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from paranorm.filter.matching.settling import Rewrite
from paranorm.filter.normalizer import Explanation


class Change(NamedTuple):
    """text[start:stop] becomes `new`, by one rewrite or by several that built on each other."""

    start: int
    stop: int
    new: str
    rewrites: list[Rewrite]


def changes(explanation: Explanation) -> Iterator[Change]:
    drift = 0
    for group in _overlapping(explanation.rewrites):
        start, stop = group[0].start, max(rewrite.end for rewrite in group)
        growth = sum(len(rewrite.after) - len(rewrite.before) for rewrite in group)
        new = explanation.text[start + drift : stop + drift + growth]
        yield Change(start, stop, new, sorted(group, key=attrgetter("step")))
        drift += growth


def _overlapping(rewrites: Iterable[Rewrite]) -> list[list[Rewrite]]:
    groups: list[list[Rewrite]] = []
    stop = 0
    for rewrite in sorted(rewrites, key=attrgetter("start")):
        # An insertion has no place of its own in the source, so it goes with the rewrite before it.
        if groups and (rewrite.start < stop or rewrite.start == rewrite.end):
            groups[-1].append(rewrite)
        else:
            groups.append([rewrite])
        stop = max(stop, rewrite.end)
    return groups
