"""reStructuredText with Sphinx's directives: converts the text blocks of rst_blocks.py to prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from paranorm.formats.html import HEADING
from paranorm.formats.model import Format, FormatError, Hints
from paranorm.formats.prose import OPAQUE, Comment, Part, Prose, Style, decode_parts, join_parts
from paranorm.formats.rst_blocks import BlockKind, TextBlock, read_blocks
from paranorm.formats.rst_inline import EMPHASIS_KINDS, UNCLOSED, get_inline_signature, scan_inline

__all__ = ["RST", "get_inline_signature"]

_ESCAPE_OR_WRAP = re.compile(r"\\.|\n", re.DOTALL)
_SPECIAL_CHARACTER = re.compile(r"[\\*`|]|_(?![^\W_])")
# Backquotes that the recognition rules reject, as in ``name``s or within emphasis. The text may be meant as code.
_UNRECOGNIZED_MARKUP = re.compile(r"(?<![`\\])`++([^`]++)`++")


def _escape_text(text: str) -> str:
    return _SPECIAL_CHARACTER.sub(r"\\\g<0>", text)


def _escape_term(text: str) -> str | None:
    """Return None if `text` has a separate colon, which would start a classifier."""
    return None if ":" in text.split() else _escape_text(text)


def _get_signature(source_lines: str) -> object:
    """Return the inline signature and the type of each text block, so that a new list marker or "::" also differs."""
    try:
        return [
            (block.kind, block.depth, block.introduces_literal, get_inline_signature(_join_lines(source_lines, block)))
            for block in read_blocks(source_lines)
            if isinstance(block, TextBlock)
        ]
    except FormatError:
        return source_lines


_PARAGRAPH_STYLE = Style(_escape_text, has_line_marks=True, get_signature=_get_signature)
_STYLES: dict[BlockKind, Style] = {
    "paragraph": _PARAGRAPH_STYLE,
    "term": _PARAGRAPH_STYLE._replace(escape=_escape_term),
    "classifier": _PARAGRAPH_STYLE._replace(read_only_reason="a term's classifier may be a type name"),
    "title": _PARAGRAPH_STYLE._replace(read_only_reason=HEADING),
    "glossary_term": _PARAGRAPH_STYLE._replace(read_only_reason="links may point at a glossary's term"),
    "cell": _PARAGRAPH_STYLE._replace(read_only_reason="the table's columns must stay aligned"),
    "replacement": _PARAGRAPH_STYLE._replace(read_only_reason="a substitution may be used in a title"),
    "unclassified": _PARAGRAPH_STYLE._replace(read_only_reason="the markup is malformed, so the text may be code"),
}


def _join_lines(source: str, block: TextBlock) -> str:
    return "\n".join([source[line.start : line.stop] for line in block.lines])


def _decode_escape(sequence: str) -> str:
    if sequence == "\n":
        return " "
    return OPAQUE if sequence[1].isspace() else sequence[1]


def _split_inline(text: str) -> tuple[list[Part], list[list[Part]]]:
    """Return the parts of `text`, and the parts of each span of unrecognized markup, with offsets into `text`."""
    parts: list[Part] = []
    unrecognized: list[list[Part]] = []

    def add_plain_text(start: int, stop: int) -> None:
        for match in _UNRECOGNIZED_MARKUP.finditer(text, start, stop):
            parts.extend(decode_parts(text, start, match.start(), _ESCAPE_OR_WRAP, _decode_escape))
            parts.append((OPAQUE, *match.span()))
            unrecognized.append(list(decode_parts(text, *match.span(1), _ESCAPE_OR_WRAP, _decode_escape)))
            start = match.end()
        parts.extend(decode_parts(text, start, stop, _ESCAPE_OR_WRAP, _decode_escape))

    offset = 0
    for start, stop, kind in scan_inline(text):
        if kind != UNCLOSED:
            add_plain_text(offset, start)
            if kind in EMPHASIS_KINDS:
                add_plain_text(start + len(kind), stop - len(kind))
            else:
                parts.append((OPAQUE, start, stop))
            offset = stop
    add_plain_text(offset, len(text))
    return parts, unrecognized


def _build_prose(source: str, block: TextBlock) -> Iterator[Prose]:
    text, lines = _join_lines(source, block), block.lines
    line_offsets = list(accumulate((line.stop - line.start + 1 for line in lines), initial=0))

    def get_source_offset(offset: int) -> int:
        index = bisect_right(line_offsets, offset) - 1
        return lines[index].start + offset - line_offsets[index]

    def map_parts(parts: list[Part]) -> list[Part]:
        return [(piece, get_source_offset(start), get_source_offset(stop)) for piece, start, stop in parts]

    # A "::" on its own line stays in the prose. The signature needs that line, since it can underline a short title.
    has_trailing_colons = block.introduces_literal and not text.endswith("\n::")
    parts, unrecognized = _split_inline(text[:-2] if has_trailing_colons else text)
    yield from join_parts(source, map_parts(parts), _STYLES[block.kind])
    for parts in unrecognized:
        yield from join_parts(source, map_parts(parts), _STYLES["unclassified"])


def _read_document(source: str, hints: Hints) -> Iterator[Prose | Comment]:
    for block in read_blocks(source):
        if isinstance(block, Comment):
            yield block
        else:
            yield from _build_prose(source, block)


RST = Format("rst", _read_document)
