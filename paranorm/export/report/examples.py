"""Corpus sentences for the report. The filter itself finds them, so each shows just what a rule does."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nsmallest
from itertools import accumulate, product
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import Rule
from paranorm.text.boundaries import UNSPACED, is_boundary
from paranorm.text.case import fold

_BETWEEN_TEXTS = "\t\n\t"  # a tab is a sentence's edge
_HANDY_LENGTH = 40
_SHOWN_AROUND = 100
_MOST_PLACES = 8

Marked = tuple[str, str, str]
"""The text before a mark, in it and after it."""


class Use(NamedTuple):
    sentence: str
    start: int
    end: int

    def marked(self) -> Marked:
        before, after = self.sentence[: self.start], self.sentence[self.end :]
        return (
            before if len(before) <= _SHOWN_AROUND else f"…{before[-_SHOWN_AROUND:]}",
            self.sentence[self.start : self.end],
            after if len(after) <= _SHOWN_AROUND else f"{after[:_SHOWN_AROUND]}…",
        )

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and self.start < end


class SharedPair(NamedTuple):
    minor: Marked
    major: Marked
    pivot_lang: str
    translation: str
    is_in_context: bool


def find_uses(normalizer: Normalizer, sentences: Sequence[str]) -> defaultdict[str, list[Use]]:
    """Where each rule holds, by its id, from one scan."""
    starts = list(accumulate((len(sentence) + len(_BETWEEN_TEXTS) for sentence in sentences), initial=0))
    uses = defaultdict(list)
    for rule, start, end in normalizer.find(_BETWEEN_TEXTS.join(sentences), whole=True) if sentences else ():
        at = bisect_right(starts, start) - 1
        uses[rule.rule_id].append(Use(sentences[at], start - starts[at], end - starts[at]))
    return uses


def handiest(uses: Iterable[Use], count: int) -> list[Use]:
    return nsmallest(count, uses, key=lambda use: (abs(len(use.sentence) - _HANDY_LENGTH), use))


def mark_change(use: Use, output: str) -> tuple[str, str, str, str]:
    """Split the sentence around the span that contains `use` and all differences from `output`.

    Returns the text before the span, in it and after it, and the span's replacement.
    """
    sentence = use.sentence
    start = min(Prefix.similarity(sentence, output), use.start)
    end = max(len(sentence) - Postfix.similarity(sentence[start:], output[start:]), use.end)
    while start < use.start and not is_boundary(sentence, start):
        start -= 1
    while use.end < end < len(sentence) and not is_boundary(sentence, end):
        end += 1
    return *Use(sentence, start, end).marked(), output[start : len(output) - len(sentence) + end]


def places(sentence: str, wording: str) -> list[Use]:
    """Where the wording stands. One empty place where the sentence spells it otherwise, as with an accelerator."""
    folded, wanted, start = fold(sentence), fold(wording), -1
    found: list[Use] = []
    while len(found) < _MOST_PLACES and (start := folded.find(wanted, start + 1)) >= 0:
        if UNSPACED.search(wanted) or (is_boundary(folded, start) and is_boundary(folded, start + len(wanted))):
            found.append(Use(sentence, start, start + len(wanted)))
    return found or [Use(sentence, 0, 0)]


def exchanged(first: Sequence[Use], second: Sequence[Use]) -> tuple[Use, Use]:
    """Of the places of two wordings in two sentences, those with the most text in common around them."""

    def agreement(pair: tuple[Use, Use]) -> tuple[int, int]:
        before = Postfix.similarity(*(fold(use.sentence[: use.start]) for use in pair))
        after = Prefix.similarity(*(fold(use.sentence[use.end :]) for use in pair))
        return before + after, -abs(pair[0].start - pair[1].start)

    return (first[0], second[0]) if len(first) == len(second) == 1 else max(product(first, second), key=agreement)


def shared_pair(rule: Rule, example: Sequence[str], uses: Iterable[Use]) -> SharedPair:
    """`example` is a row of rule_evidence, and `uses` are where the rule holds in such rows."""
    minor_sentence, major_sentence, pivot_lang, translation = example
    minor, major = exchanged(places(minor_sentence, rule.minor), places(major_sentence, rule.major))
    holds = any(use.sentence == minor_sentence and use.overlaps(minor.start, minor.end) for use in uses)
    return SharedPair(minor.marked(), major.marked(), pivot_lang, translation, holds)
