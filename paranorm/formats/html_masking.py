"""The result of scanning HTML or Markdown for syntax that its parser does not know, such as template tags."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paranorm.formats.edits import apply_edits
from paranorm.formats.prose import OPAQUE, Comment, Prose, Span, find_overlaps

UNKNOWN_MARKUP = "it is inside unknown or unclosed markup"
# An empty ATX heading: it ends a paragraph, and leaves the enclosing list item or block quote open.
BLOCK_SEPARATOR = "#"
BLANK_LINE = re.compile(r"\n[ \t>]*+\r?\n")
_LINE_END = re.compile(r"[ \t]*+(?:\r?\n|\Z)")
_VISIBLE_CHARACTER = re.compile(rf"[^\s{OPAQUE}]")


class Mask(NamedTuple):
    """A span that is not prose. The Markdown parser gets `substitute` padded with spaces, or punctuation if None."""

    start: int
    stop: int
    substitute: str | None


class MaskedSource:
    """Collects masks and read-only spans. Masks must be added in source order, and must not overlap."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.masks: list[Mask] = []
        self.comments: list[Comment] = []
        self.read_only_spans: list[Span] = []
        # Bodies of paired tags, whose template may remove the indentation that would make them code.
        self.indentable_spans: list[Span] = []
        self._paragraph_stop = -1

    def mask(self, start: int, stop: int, substitute: str | None = None) -> int:
        """Add a mask, and return `stop`."""
        if start < stop:
            self.masks.append(Mask(start, stop, substitute))
        return stop

    def mask_tag(self, start: int, stop: int) -> int:
        """Mask a span as a block if it is alone on its lines, and as inline syntax otherwise. Return `stop`."""
        return self.mask(start, stop, BLOCK_SEPARATOR if self.is_alone_on_line(start, stop) else None)

    def mask_comment(self, start: int, stop: int, text: str) -> int:
        self.comments.append(Comment(text, start, stop))
        return self.mask_tag(start, stop)

    def is_alone_on_line(self, start: int, stop: int) -> bool:
        while start and self.source[start - 1] in " \t>":
            start -= 1
        return (not start or self.source[start - 1] == "\n") and bool(_LINE_END.match(self.source, stop))

    def find_paragraph_stop(self, offset: int) -> int:
        """Return the offset of the next blank line. `offset` must not decrease between calls."""
        if offset > self._paragraph_stop:
            blank_line = BLANK_LINE.search(self.source, offset)
            self._paragraph_stop = blank_line.start() if blank_line else len(self.source)
        return self._paragraph_stop

    def mark_unclosed(self, start: int, stop: int) -> int:
        """Mask a delimiter that is never closed, and make the rest of its paragraph read-only. Return `stop`."""
        self.read_only_spans.append((start, self.find_paragraph_stop(start)))
        return self.mask(start, stop)

    def build_opaque_text(self) -> str:
        """Return the source with OPAQUE for each masked character."""
        return apply_edits(self.source, ((start, stop, OPAQUE * (stop - start)) for start, stop, _ in self.masks))

    def build_parser_input(self) -> str:
        """Return CommonMark that has the block structure and the offsets of the source."""
        edits = (
            (start, stop, "%" * (stop - start) if substitute is None else substitute.ljust(stop - start))
            for start, stop, substitute in self.masks
        )
        return apply_edits(self.source, edits)

    def apply_read_only_spans(self, items: Iterable[Prose | Comment]) -> Iterator[Prose | Comment]:
        """Yield `items` and the comments. Prose that is partly read-only is yielded twice, with opposite masks."""
        spans = merge_spans(self.read_only_spans)
        for item in items:
            if isinstance(item, Comment):
                yield item
            elif overlaps := spans and find_overlaps(spans, item.start, item.stop):
                yield from filter(_has_visible_text, self._split_read_only(item, list(overlaps)))
            elif _has_visible_text(item):
                yield item
        yield from self.comments

    def _split_read_only(self, prose: Prose, spans: list[Span]) -> Iterator[Prose]:
        yield prose.mask_source_spans(self.source, spans)
        bounds = [prose.start, *(offset for span in spans for offset in span), prose.stop]
        gaps = [(start, stop) for start, stop in zip(bounds[::2], bounds[1::2], strict=True) if start < stop]
        style = prose.style._replace(read_only_reason=prose.style.read_only_reason or UNKNOWN_MARKUP)
        yield prose.mask_source_spans(self.source, gaps)._replace(style=style)


def _has_visible_text(prose: Prose) -> bool:
    return bool(_VISIBLE_CHARACTER.search(prose.text))


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """Return the union of `spans` as sorted, disjoint spans."""
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        elif start < stop:
            merged.append((start, stop))
    return merged


def pair_tags(tags: Iterable[tuple[str, bool, Span]]) -> dict[int, Span]:
    """Map the offset of each start tag to the span of its end tag. `tags` holds (name, is_end_tag, span)."""
    open_offsets: dict[str, list[int]] = {}
    end_tags = {}
    for name, is_end_tag, span in tags:
        if not is_end_tag:
            open_offsets.setdefault(name, []).append(span[0])
        elif open_offsets.get(name):
            end_tags[open_offsets[name].pop()] = span
    return end_tags
