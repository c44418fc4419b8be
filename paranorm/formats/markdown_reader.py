"""Build prose from the events of pulldown-cmark, for a source whose dialect syntax a scanner has masked."""

import re
from array import array
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import pyromark
from pyromark import Options

from paranorm.formats.edits import EditBuilder
from paranorm.formats.html import HEADING, HTML_STYLE, ProseBuilder
from paranorm.formats.html_masking import UNKNOWN_MARKUP, merge_spans
from paranorm.formats.markdown_scanner import MarkdownScanner
from paranorm.formats.offsets import encode_with_offsets
from paranorm.formats.prose import OPAQUE, Comment, Prose, Span, Style, find_overlaps

LINK_LABEL = "it may be the label of a link"
# The characters that a replacement must escape in CommonMark.
SPECIAL_CHARACTERS = r"[\\`*\[\]~]|(?<![^\W_])_|_(?![^\W_])|<(?=\S)|&(?=#?\w+;)"

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_WIKILINKS
)
# The parser's own option would also take any later text between two thematic breaks for front matter.
_FRONT_MATTER = re.compile(
    r"\s*+(?:---[ \t]*\r?\n(?!\s*\n(?![\w-]+:|#)).*?^(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\r?\n.*?^\+\+\+|\{\r?\n.*?^\})[ \t]*\r?$",
    re.DOTALL | re.MULTILINE,
)
_INLINE_TAGS = frozenset(("Emphasis", "Strong", "Strikethrough", "Link", "Image"))
# In a link of another type, the text is the destination or the label.
_LINK_TYPES_WITH_PROSE = ("Inline", "Reference", "ReferenceUnknown")
_LINK_TYPES_WITH_LABEL = ("Shortcut", "Collapsed")
_LINE_PREFIX = re.compile(r"[ \t>]*")
_INDENTATION = re.compile(r"^[ \t>]+", re.MULTILINE)
# A row in a paragraph: a template tag precedes it, or only a more lenient parser accepts its table.
_TABLE_LINE = re.compile(r"^(?:\||:?-++:?[ ]*+\|)", re.MULTILINE)
_UNESCAPED_PIPE = re.compile(r"(?<!\\)\|")
# A link label that another file may define.
_BRACKETED_TEXT = re.compile(r"\[[^\[\]]*\]")
_CODE_SPAN = re.compile(r"`++[^`]++`++")
_LETTER = re.compile(r"[^\W\d_]")


class Styles(NamedTuple):
    paragraph: Style
    table_cell: Style
    heading: Style
    html_block: Style = HTML_STYLE._replace(has_line_marks=True)


def build_styles(scanner_class: type[MarkdownScanner], escape: Callable[[str], str | None]) -> Styles:
    def escape_table_cell(text: str) -> str | None:
        escaped = escape(text)
        return escaped and escaped.replace("|", r"\|")

    paragraph = Style(escape, has_line_marks=True, get_signature=partial(_get_signature, scanner_class))
    return Styles(paragraph, paragraph._replace(escape=escape_table_cell), paragraph._replace(read_only_reason=HEADING))


def _get_signature(scanner_class: type[MarkdownScanner], lines: str) -> object:
    """Return the dialect syntax and the markup events of `lines`, read as one block without its indentation."""
    lines = _INDENTATION.sub("", lines)
    scanner = scanner_class(lines)
    scanner.scan()
    events: Any = pyromark.events(encode_with_offsets(scanner.build_parser_input()[0])[0].decode(), options=_OPTIONS)
    return (
        [lines[start:stop] for start, stop, _ in scanner.masked.masks],
        len(scanner.masked.read_only_spans),
        bool(_TABLE_LINE.search(lines)) and len(_UNESCAPED_PIPE.findall(lines)),
        [event for event in events if event != "SoftBreak" and not (type(event) is dict and "Text" in event)],
    )


def scan_source(scanner_class: type[MarkdownScanner], source: str) -> MarkdownScanner:
    """Scan `source` with its front matter replaced by blank space."""
    if front_matter := _FRONT_MATTER.match(source):
        source = "\n".rjust(front_matter.end()) + source[front_matter.end() :]
    scanner = scanner_class(source)
    scanner.scan()
    return scanner


def read_scanned_source(scanner: MarkdownScanner, styles: Styles) -> Iterator[Prose | Comment]:
    for item in scanner.masked.apply_read_only_spans(_EventReader(scanner, styles).read()):
        if isinstance(item, Prose) and "[" in item.text:
            yield item.mask_pattern(_BRACKETED_TEXT)
            yield from _extract_labels(scanner.source, item)
        else:
            yield item


def _extract_labels(source: str, prose: Prose) -> Iterator[Prose]:
    """Yield each text in square brackets as read-only prose, except for markers such as [!NOTE] and [^1]."""
    offsets = EditBuilder(source, prose)
    style = prose.style._replace(read_only_reason=LINK_LABEL)
    for match in _BRACKETED_TEXT.finditer(prose.text):
        if _LETTER.search(match[0]) and match[0][1] not in "!^":
            start, stop = offsets.get_source_span(match.start() + 1, match.end() - 1)
            text = match[0][1:-1]
            if len(text) != stop - start:
                text = source[start:stop].replace("\r", " ").replace("\n", " ")
            yield Prose(text, start, stop, style, [(text, start, stop)])


class _EventReader:
    def __init__(self, scanner: MarkdownScanner, styles: Styles) -> None:
        self._scanner, self._styles = scanner, styles
        self._text = scanner.masked.build_opaque_text()
        self._builder = ProseBuilder(scanner.source, styles.paragraph)
        self._indentable_spans = merge_spans(scanner.masked.indentable_spans)
        self._jsx_tags = deque(scanner.jsx_tags)
        self._html_lines: list[Span] = []
        # The end of the code block or link whose events are being skipped.
        self._skip_until = 0
        # The number of elements that stay open after the current block.
        self._element_depth = 0

    def read(self) -> list[Prose | Comment]:
        builder, jsx_tags = self._builder, self._jsx_tags
        parser_input, omitted_spans = self._scanner.build_parser_input()
        data, offsets = encode_with_offsets(parser_input)
        if omitted_spans:
            offsets = _restore_offsets(offsets, omitted_spans, len(self._text))
        events: Any = pyromark.events_with_range(data.decode(), options=_OPTIONS, broken_link_callback=_resolve_link)
        for event, byte_range in events:
            start, stop = offsets[byte_range["start"]], offsets[byte_range["end"]]
            if stop <= self._skip_until and not _is_block_end(event):
                continue
            is_jsx_tag = jsx_tags and jsx_tags[0].start <= start and self._read_jsx_tags(start)
            if type(event) is str:
                self._read_break(event, start, stop)
            elif (text := event.get("Text")) is not None:
                self._read_text(text, start, stop)
            elif "Start" in event:
                self._start_tag(event["Start"], start, stop)
            elif "End" in event:
                self._end_tag(_get_tag_name(event["End"]), stop)
            elif "Html" in event:
                self._html_lines.append((start, stop))
            elif "InlineHtml" in event:
                if not is_jsx_tag and self._text[start] == "<":
                    builder.read_html(self._text[start:stop], start)
            elif "TaskListMarker" not in event:
                builder.parts.append((OPAQUE, start, stop))
        builder.close_elements(0)
        return builder.items

    def _read_jsx_tags(self, offset: int) -> bool:
        """Read the tags up to `offset`, and return whether one starts there."""
        start = None
        while self._jsx_tags and self._jsx_tags[0].start <= offset:
            start, stop, name, attributes, is_start_tag, is_end_tag = self._jsx_tags.popleft()
            if is_start_tag:
                self._builder.start_element(name, attributes, start, stop)
            if is_end_tag:
                self._builder.end_element(name, stop if is_start_tag else start, stop)
        return start == offset

    def _read_text(self, text: str, start: int, stop: int) -> None:
        parts = self._builder.parts
        if start and self._text[start - 1] == "\\" and not (parts and parts[-1][2] == start):
            parts.append((self._text[start], start - 1, start + 1))
            text, start = text[1:], start + 1
        if len(text) != stop - start:
            parts.append((text if len(text) == 1 else OPAQUE, start, stop))
        elif text:
            parts.append((self._text[start:stop], start, stop))

    def _read_break(self, kind: str, start: int, stop: int) -> None:
        if kind == "SoftBreak":
            while self._text[start - 1] in " \t":
                start -= 1
            prefix = _LINE_PREFIX.match(self._text, stop)
            self._builder.parts.append((" ", start, prefix.end() if prefix else stop))
        elif kind == "HardBreak":
            self._builder.parts.append(("\n", start, stop))
        else:
            self._end_block()

    def _start_tag(self, tag: Any, start: int, stop: int) -> None:
        name = _get_tag_name(tag)
        if name not in _INLINE_TAGS:
            self._end_block()
            self._start_block(name, start, stop)
        elif name in ("Link", "Image") and (link_type := tag[name]["link_type"]) not in _LINK_TYPES_WITH_PROSE:
            text = self._text[start:stop]
            is_label = link_type in _LINK_TYPES_WITH_LABEL and _BRACKETED_TEXT.match(text)
            text = _CODE_SPAN.sub(lambda span: OPAQUE * len(span[0]), text) if is_label else OPAQUE
            self._builder.parts.append((text, start, stop))
            self._skip_until = stop
        elif name == "Image":
            self._builder.parts.append((OPAQUE, start, start + 2))

    def _start_block(self, name: str, start: int, stop: int) -> None:
        style = self._styles.paragraph
        if name == "Heading":
            reason = self._scanner.blocks.titles.get(start, HEADING)
            style = self._styles.heading if reason == HEADING else style._replace(read_only_reason=reason)
        elif name == "TableCell":
            style = self._styles.table_cell
        elif name == "HtmlBlock":
            style = self._styles.html_block
        elif name == "CodeBlock":
            if find_overlaps(self._indentable_spans, start, stop):
                style = style._replace(read_only_reason=UNKNOWN_MARKUP)
            else:
                self._skip_until = stop
        self._builder.style = style

    def _end_tag(self, name: str, stop: int) -> None:
        if name == "HtmlBlock":
            self._read_html_block()
        if name not in _INLINE_TAGS:
            self._end_block()
            self._builder.style = self._styles.paragraph
        elif name == "Image":
            self._builder.parts.append((OPAQUE, stop - 1, stop))

    def _read_html_block(self) -> None:
        """Read the collected lines, with spaces for block quote markers. Elements may stay open after the block."""
        pieces, offset = [], self._html_lines[0][0]
        for start, stop in self._html_lines:
            pieces.append(self._text[start:stop].rjust(stop - offset))
            offset = stop
        self._builder.read_html("".join(pieces), self._html_lines[0][0])
        self._html_lines = []
        self._element_depth = self._builder.depth

    def _end_block(self) -> None:
        if not self._scanner.jsx_tags:  # only its end tag closes a JSX element
            self._builder.close_elements(self._element_depth)
        self._builder.end_prose()
        self._element_depth = self._builder.depth


def _restore_offsets(offsets: Sequence[int], omitted_spans: list[Span], source_length: int) -> Sequence[int]:
    """Convert `offsets` into the parser's input to offsets into the source."""
    source_offsets, offset = array("I"), 0
    for start, stop in [*omitted_spans, (source_length + 1, 0)]:
        source_offsets.extend(range(offset, start))
        offset = stop
    return source_offsets if isinstance(offsets, range) else array("I", map(source_offsets.__getitem__, offsets))


def _get_tag_name(tag: Any) -> str:
    return tag if type(tag) is str else next(iter(tag))


def _is_block_end(event: Any) -> bool:
    return type(event) is dict and "End" in event and _get_tag_name(event["End"]) not in _INLINE_TAGS


def _resolve_link(link: Any) -> tuple[str, str] | None:
    """Read [text][label] as a link even if this file does not define the label."""
    return ("", "") if link["link_type"] == "Reference" else None
