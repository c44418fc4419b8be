"""What a format says of a file: which stretches are prose, in which language, and how a replacement is escaped."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from paranorm.text.boundaries import is_unspaced
from paranorm.text.codes import matching
from paranorm.text.messages import STAND_IN

# Stands in prose for what is not prose, such as inline code.
OPAQUE = STAND_IN
# Takes its place next to a letter, where the matcher would take a placeholder for a part of the word.
WORD_BOUNDARY = "\u2063"
_GLUED = re.compile(rf"(?<=\w){OPAQUE}++|(?<!{OPAQUE}){OPAQUE}++(?=\w)")

# A piece of prose, and where in the source it starts and stops. It is as long as its source, or else it is one
# character (an escape), or none. One that stands for a line end is a wrap. Between two parts lies markup.
Part = tuple[str, int, int]
Span = tuple[int, int]
# The start and the stop of a span of the source, and its replacement.
Edit = tuple[int, int, str]


def split_literal(source: str, start: int, stop: int) -> Iterable[Part]:
    return [(source[start:stop], start, stop)]


class Style(NamedTuple):
    """What many stretches of a file have in common."""

    # Spells a replacement, or gives None if it cannot stand here.
    escape: Callable[[str], str | None] = str
    lang: str | None = None
    # Why the prose is only reported, and never rewritten.
    read_only_reason: str | None = None
    # Whether a blank line, or a mark at the start of one, means something.
    has_line_marks: bool = False
    # Finds the parts of a stretch that comes without them. Few stretches change, so most never need theirs.
    split: Callable[[str, int, int], Iterable[Part]] = split_literal
    # Where a replacement may change how the whole stretch is quoted: its new source, from the old and both texts.
    requote: Callable[[str, str, str], str] | None = None
    # Maps source lines to a description of their markup. Edits that change the result are only reported.
    get_signature: Callable[[str], object] | None = None


class Prose(NamedTuple):
    """`text` is what source[start:stop] reads as."""

    text: str
    start: int
    stop: int
    style: Style
    given_parts: Sequence[Part] = ()

    def parts(self, source: str) -> Sequence[Part]:
        return self.given_parts or list(self.style.split(source, self.start, self.stop))

    def mask_spans(self, spans: Iterable[Span]) -> Prose:
        """With these spans of the text, which come in order, made opaque."""
        pieces: list[str] = []
        at = 0
        for start, stop in spans:
            pieces += (self.text[at:start], OPAQUE * (stop - start))
            at = stop
        return self._replace(text="".join(pieces) + self.text[at:]) if pieces else self

    def mask_source_spans(self, source: str, spans: Sequence[Span]) -> Prose:
        """Opaque wherever it lies in these spans of the source, which are in order and apart."""
        if not spans or not find_overlaps(spans, self.start, self.stop):
            return self
        inside, at = [], 0
        for text, start, stop in self.parts(source):
            if len(text) == stop - start:
                cuts = ((max(a, start), min(b, stop)) for a, b in find_overlaps(spans, start, stop))
                inside += [(at + a - start, at + b - start) for a, b in cuts]
            elif find_overlaps(spans, start, stop):
                inside.append((at, at + len(text)))
            at += len(text)
        return self.mask_spans(inside)

    def mark_word_boundaries(self) -> Prose:
        return self._replace(text=_GLUED.sub(lambda run: WORD_BOUNDARY * len(run[0]), self.text))

    def mask_pattern(self, pattern: re.Pattern[str]) -> Prose:
        return (
            self.mask_spans(match.span() for match in pattern.finditer(self.text))
            if pattern.search(self.text)
            else self
        )


class Comment(NamedTuple):
    """A comment, which may switch the filter off or on. In a catalog, `entry` is the span that it belongs to."""

    text: str
    start: int
    stop: int
    entry: Span | None = None


def find_overlaps(spans: Sequence[Span], start: int, stop: int) -> Sequence[Span]:
    """Those of the spans, which are in order and apart, that reach into start:stop."""
    return spans[bisect_right(spans, start, key=itemgetter(1)) : bisect_left(spans, stop, key=itemgetter(0))]


def is_same_language(requested_lang: str, own: str) -> bool:
    return bool(matching(requested_lang, [own]))


def decode_parts(
    source: str, start: int, stop: int, escapes: re.Pattern[str], decode: Callable[[str], str]
) -> Iterator[Part]:
    """The parts of a span in which each match of `escapes` stands for something else."""
    for match in escapes.finditer(source, start, stop):
        if start < match.start():
            yield source[start : match.start()], start, match.start()
        text = decode(match[0])
        yield text if len(text) < 2 or text == match[0] else OPAQUE, *match.span()
        start = match.end()
    if start < stop:
        yield source[start:stop], start, stop


def join_parts(source: str, parts: list[Part], style: Style) -> Iterator[Prose]:
    """The parts as one stretch, if they hold anything. A wrap between Chinese or Japanese letters is no space."""
    text = "".join([part[0] for part in parts])
    if not text.strip():
        return
    if not text.isascii():
        for at in range(1, len(parts) - 1):
            piece, start, stop = parts[at]
            if piece == " " and "\n" in source[start:stop] and _are_unspaced(parts[at - 1][0], parts[at + 1][0]):
                parts[at] = "", start, stop
        text = "".join([part[0] for part in parts])
    yield Prose(text, parts[0][1], parts[-1][2], style, parts)


def _are_unspaced(before: str, after: str) -> bool:
    return bool(before and after) and is_unspaced(before[-1]) and is_unspaced(after[0])
