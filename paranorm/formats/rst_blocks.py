"""An indentation-based reader for the block structure of reStructuredText and of Sphinx's directives."""

import re
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Generator, Iterator
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from paranorm.formats.model import FormatError
from paranorm.formats.prose import Comment, find_overlaps
from paranorm.formats.rst_inline import FOOTNOTE_LABEL, SIMPLE_NAME, scan_inline

MAX_NESTING_DEPTH = 50
# A table with a longer line is not split into cells. This bounds the source between two lines of a cell.
_MAX_TABLE_WIDTH = 2000

_LINE = re.compile(r"([ \t\v\f]*+)([^\r\n]*+)(?:\r\n?|\n|\Z)")
_ROMAN = "(?=[mdclxvi])m{0,4}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})"
_ORDINAL = f"(?:[0-9]++|[a-zA-Z#]|{_ROMAN}|{_ROMAN.upper()})"
_OPTION_ARGUMENT = "(?:[a-zA-Z][a-zA-Z0-9_-]*+|<[^<>]++>)"
_OPTION = (
    f"(?:[-+][a-zA-Z0-9](?: ?{_OPTION_ARGUMENT})?+|(?:--|/)[a-zA-Z0-9][a-zA-Z0-9_-]*+(?:[ =]{_OPTION_ARGUMENT})?+)"
)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_ADORNMENT = re.compile(rf"({_PUNCTUATION.pattern})\1*+\Z")
# In order of precedence. A marker is followed by whitespace or by the end of the line.
_MARKERS = {
    "bullet": "[-+*•‣⁃]",
    "enumerator": rf"\({_ORDINAL}\)|{_ORDINAL}[.)]",
    "field": r":(?![: ])(?:[^:\\]|\\.|:(?![ \t`]|\Z))*+(?<! ):",
    "option": rf"{_OPTION}(?:, {_OPTION})*+(?=  | ?\t|\Z)",
    "doctest": ">>>",
    "line_block": r"\|",
    "grid_table": r"\+-[-+]+-\+\Z",
    "simple_table": r"=++(?: ++=++)++\Z",
    "footnote": rf"\.\.[ \t]++{FOOTNOTE_LABEL}",
    "target": r"__|\.\.[ \t]++_(?! ).+?:",
    "replacement": r"\.\.[ \t]++\|[^|]++\|[ \t]++replace::",
    "substitution": r"\.\.[ \t]++\|\S.*",
    "directive": rf"\.\.[ \t]++(?P<name>{SIMPLE_NAME}) ?::",
    "comment": r"\.\.",
}
_MARKER = re.compile(
    "(?:" + "|".join(f"(?P<{kind}>{marker})" for kind, marker in _MARKERS.items()) + r")(?:[ \t]++|\Z)"
)
_ATTRIBUTION = re.compile(r"(?:---?(?!-)|—) *+(?=\S)")
_CLASSIFIER_DELIMITER = re.compile(r"(?<! ) ++: ++")
_WORD = re.compile(r"\S*+\s*+")
_GRID_CORNER = re.compile(r"\+(?=[-=])|(?<=[-=])\+")
_GRID_BORDER = re.compile(r"\+[-=]++\+")
_SIMPLE_BORDER = re.compile(r"=[ =]*+\Z")
_SIMPLE_RULE = re.compile(r"(?:=[ =]*+|--[ -]*+)\Z")

# Other fields are metadata, options or types.
_PROSE_FIELD = re.compile(
    r":(?:(?:param(?:eter)?|arg(?:ument)?|key(?:word)?|[ic]?var|raises?|except(?:ion)?) |returns?:)"
)
# The content of a directive that none of these patterns match may be code, and is skipped.
_DIRECTIVE_WITHOUT_ARGUMENTS = re.compile(
    "attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|impl-detail"
    "|epigraph|highlights|pull-quote|compound|glossary|hlist"
)
_DIRECTIVE_WITH_VERSION = re.compile("version(?:added|changed|removed)|deprecated(?:-removed)?")
_DIRECTIVE_WITH_TITLE = re.compile(
    "admonition|topic|sidebar|rubric|(?:list-|csv-)?table|tab|tab-item|group-tab|dropdown|card|grid-item-card"
)
_DIRECTIVE_WITH_ARGUMENTS = re.compile(
    r"container|figure|only|tabs|tab-set|grid|grid-item|(?:\w+:)?(?:function|class|attribute|property|exception|data"
    "|(?:class|static|abstract|coroutine)?method|decorator|module|member|macro|type|var|struct|enum|option|cmdoption"
    "|envvar|confval|describe|object)"
)

BlockKind = Literal["paragraph", "term", "classifier", "title", "glossary_term", "cell", "replacement", "unclassified"]
_Container = Literal["quote", "glossary"] | None


class Line(NamedTuple):
    """source[start:stop] is the line without surrounding whitespace. `indent` is its column, or -1 if it is blank."""

    indent: int
    start: int
    stop: int


class TextBlock(NamedTuple):
    """Non-blank lines that form one unit of inline parsing, at nesting level `depth`."""

    kind: BlockKind
    lines: list[Line]
    depth: int
    introduces_literal: bool = False


class _Scope(NamedTuple):
    """The state of a nested body. `override` replaces the kind of all text blocks in it, at any depth."""

    depth: int = 0
    override: BlockKind | None = None
    container: _Container = None

    def nest(self, container: _Container = None, override: BlockKind | None = None) -> _Scope:
        return _Scope(self.depth + 1, self.override or override, container)

    def build_block(self, kind: BlockKind, lines: list[Line], introduces_literal: bool = False) -> TextBlock:
        return TextBlock(self.override or kind, lines, self.depth, introduces_literal)


_BLANK = Line(-1, 0, 0)
_Blocks = Iterator[TextBlock | Comment]
# Yields the blocks of one element, and returns the index of the line after it.
_Element = Generator[TextBlock | Comment, None, int]


def read_blocks(source: str) -> _Blocks:
    """Yield the text blocks and comments of `source`. Raise FormatError beyond MAX_NESTING_DEPTH."""
    lines: list[Line] = []
    for match in _LINE.finditer(source):
        if text := match[2].rstrip():
            lines.append(Line(len(match[1].expandtabs()), match.start(2), match.start(2) + len(text)))
        elif lines and lines[-1] is not _BLANK:  # Each nesting level copies its lines, so runs are collapsed.
            lines.append(_BLANK)
    return _BlockReader(source).read_body(lines, _Scope(), 0)


def _get_line(lines: list[Line], index: int) -> Line:
    return lines[index] if index < len(lines) else _BLANK


def _get_margin(lines: list[Line], default: int = 0) -> int:
    return min((line.indent for line in lines if line is not _BLANK), default=default)


def _skip_indented(lines: list[Line], index: int, min_indent: int, *, stop_at_blank: bool = False) -> int:
    """Return the index of the first line from `index` on whose indent is less than `min_indent`."""
    while index < len(lines) and (not stop_at_blank if lines[index] is _BLANK else lines[index].indent >= min_indent):
        index += 1
    return index


def _trim_line(line: Line, start: int, indent: int) -> Line:
    return Line(indent, start, line.stop) if start < line.stop else _BLANK


def _get_width(text: str) -> int:
    return len(text) if text.isascii() else _get_columns(text)[-1]


def _get_columns(text: str) -> list[int]:
    """Return the display column of each offset into `text`, including len(text)."""

    def advance_column(column: int, character: str) -> int:
        if character == "\t":
            return column + 8 - column % 8
        return column + (
            0 if unicodedata.combining(character) else 1 + (unicodedata.east_asian_width(character) in "WF")
        )

    return list(
        range(len(text) + 1) if text.isascii() and "\t" not in text else accumulate(text, advance_column, initial=0)
    )


class _BlockReader:
    def __init__(self, source: str) -> None:
        self._source = source
        # The offset of the line at which the last "::" required a literal block.
        self._expected_literal_start = -1

    def read_body(self, lines: list[Line], scope: _Scope, margin: int | None = None) -> _Blocks:
        """Read a sequence of body elements at column `margin`, which defaults to the least indent of `lines`."""
        margin = _get_margin(lines) if margin is None else margin
        index = 0
        while index < len(lines):
            line = lines[index]
            if line is _BLANK:
                index += 1
            elif scope.depth > MAX_NESTING_DEPTH:
                raise FormatError(line.start, f"blocks are nested deeper than the limit of {MAX_NESTING_DEPTH} levels")
            elif line.indent > margin:
                stop = _skip_indented(lines, index, margin + 1)
                yield from self.read_body(lines[index:stop], scope.nest("quote"))
                index = stop
            elif scope.container == "quote" and (stop := (yield from self._read_attribution(lines, index, scope))):
                index = stop
            elif marker := self._match_marker(lines, index):
                index = yield from self._read_marked_element(lines, index, scope, marker)
            else:
                index = yield from self._read_text_element(lines, index, scope)

    def _get_text(self, line: Line) -> str:
        return self._source[line.start : line.stop]

    def _match_line(self, pattern: re.Pattern[str], line: Line) -> re.Match[str] | None:
        return pattern.match(self._source, line.start, line.stop)

    def _get_marker_kind(self, line: Line) -> str | None:
        marker = self._match_line(_MARKER, line)
        return marker.lastgroup if marker else None

    def _match_marker(self, lines: list[Line], index: int) -> re.Match[str] | None:
        """Match the marker of lines[index], unless the following lines show that it is the start of a paragraph."""
        line, next_line = lines[index], _get_line(lines, index + 1)
        if not (marker := self._match_line(_MARKER, line)):
            return None
        if marker.lastgroup == "enumerator" and next_line.indent == line.indent:
            return marker if self._get_marker_kind(next_line) == "enumerator" else None
        if marker.lastgroup == "option" and marker.end() == line.stop:
            description = _get_line(lines, index + 2) if next_line is _BLANK else next_line
            return marker if description.indent > line.indent else None
        return marker

    def _read_attribution(self, lines: list[Line], index: int, scope: _Scope) -> _Element:
        """Return 0 if no attribution starts at lines[index]."""
        line = lines[index]
        if index < 2 or lines[index - 1] is not _BLANK or not (dash := self._match_line(_ATTRIBUTION, line)):
            return 0
        stop = _skip_indented(lines, index, 0, stop_at_blank=True)
        if len({other.indent for other in lines[index + 1 : stop]}) > 1:
            return 0
        yield scope.build_block("paragraph", [_trim_line(line, dash.end(), line.indent), *lines[index + 1 : stop]])
        return stop

    def _read_marked_element(self, lines: list[Line], index: int, scope: _Scope, marker: re.Match[str]) -> _Element:
        line, kind = lines[index], marker.lastgroup
        if kind in ("grid_table", "simple_table"):
            return (yield from self._read_table(lines, index, scope, is_grid=kind == "grid_table"))
        if kind == "doctest":
            return _skip_indented(lines, index, 0, stop_at_blank=True)
        has_text = marker.end() < line.stop
        if kind in ("bullet", "enumerator") and has_text:
            tab_phase = line.indent % 8
            margin = line.indent - tab_phase + len((" " * tab_phase + marker[0]).expandtabs())
            stop = _skip_indented(lines, index + 1, margin)
        else:
            is_empty_comment = kind == "comment" and not has_text and _get_line(lines, index + 1) is _BLANK
            stop_at_blank = is_empty_comment or kind in ("line_block", "target")
            stop = _skip_indented(lines, index + 1, line.indent + 1, stop_at_blank=stop_at_blank)
            margin = _get_margin(lines[index + 1 : stop])
        body = [_trim_line(line, marker.end(), margin), *lines[index + 1 : stop]]
        if kind == "comment":
            yield Comment("\n".join(map(self._get_text, body)), line.start, max(other.stop for other in (line, *body)))
        elif kind == "directive":
            yield from self._read_directive(marker["name"].lower(), body, scope)
        elif kind in ("line_block", "replacement"):
            if text_lines := [other for other in body if other is not _BLANK]:
                yield scope.nest().build_block("replacement" if kind == "replacement" else "paragraph", text_lines)
        elif kind not in ("target", "substitution") and (kind != "field" or _PROSE_FIELD.match(marker[0].lower())):
            yield from self.read_body(body, scope.nest(), margin)
        return stop

    def _read_directive(self, name: str, body: list[Line], scope: _Scope) -> _Blocks:
        """`body` starts after the colons. Up to its first blank line, it has the arguments and then the options."""
        if _DIRECTIVE_WITH_VERSION.fullmatch(name):
            for _ in range(2 if name == "deprecated-removed" else 1):
                if version := self._match_line(_WORD, body[0]):
                    body[0] = _trim_line(body[0], version.end(), body[0].indent)
            yield from self.read_body(body, scope.nest())
            return
        margin, start = _get_margin(body), int(body[0] is _BLANK)
        content = _skip_indented(body, start, 0, stop_at_blank=True)
        fields = (index for index in range(start, content) if self._get_marker_kind(body[index]) == "field")
        options = next((index for index in fields if body[index].indent == margin), content)
        if _DIRECTIVE_WITHOUT_ARGUMENTS.fullmatch(name):
            if options < content:
                body.insert(options, _BLANK)
            yield from self.read_body(body, scope.nest("glossary" if name == "glossary" else None))
        elif _DIRECTIVE_WITH_TITLE.fullmatch(name):
            if start < options:
                yield scope.build_block("title", body[start:options])
            yield from self.read_body(body[content:], scope.nest(override="cell" if name == "csv-table" else None))
        elif _DIRECTIVE_WITH_ARGUMENTS.fullmatch(name):
            yield from self.read_body(body[content:], scope.nest())

    def _read_text_element(self, lines: list[Line], index: int, scope: _Scope) -> _Element:
        """Read a transition, a title, a definition list item or a paragraph."""
        line, second, third = (_get_line(lines, index + distance) for distance in range(3))
        if line.start == self._expected_literal_start:
            # This may be code that lacks its indent, and leading punctuation would make it a quoted literal block.
            scope = scope._replace(override=scope.override or "unclassified")
        text, second_text = self._get_text(line), self._get_text(second)
        if _ADORNMENT.match(text) and (
            len(text) >= 4 or (self._get_text(third) == text and 0 < _get_width(second_text) <= len(text))
        ):
            if second is _BLANK:
                return index + 1
            yield scope.build_block("title", [second])
            return index + (3 if self._match_line(_ADORNMENT, third) else 2)
        if (
            second.indent == line.indent
            and _ADORNMENT.match(second_text)
            and len(second_text) >= min(4, _get_width(text))
        ):
            yield scope.build_block("title", [line])
            return index + 2
        if scope.container != "glossary" and second.indent <= line.indent:
            return (yield from self._read_paragraph(lines, index, scope))
        stop = _skip_indented(lines, index + 1, line.indent + 1)
        yield from self._read_term(line, scope)
        # After "::" the definition is probably a literal block that lacks its blank line.
        definition_scope = scope.nest(override="unclassified" if text.endswith("::") else None)
        yield from self.read_body(lines[index + 1 : stop], definition_scope)
        return stop

    def _read_term(self, line: Line, scope: _Scope) -> _Blocks:
        text = self._get_text(line)
        kind: BlockKind = "glossary_term" if scope.container == "glossary" else "term"
        markup_spans = [(start, stop) for start, stop, _ in scan_inline(text)] if " : " in text else []
        for delimiter in _CLASSIFIER_DELIMITER.finditer(text):
            if not find_overlaps(markup_spans, *delimiter.span()):
                yield scope.build_block(kind, [line._replace(stop=line.start + delimiter.start())])
                kind, line = "classifier", line._replace(start=line.start + delimiter.end())
                break
        yield scope.build_block(kind, [line])

    def _read_paragraph(self, lines: list[Line], index: int, scope: _Scope) -> _Element:
        """Read a paragraph, and skip the literal block that it introduces."""
        margin, stop = lines[index].indent, index + 1
        while _get_line(lines, stop).indent == margin:
            stop += 1
        last_text = self._get_text(lines[stop - 1])
        backslash_count = len(last_text[:-2]) - len(last_text[:-2].rstrip("\\"))
        introduces_literal = last_text.endswith("::") and backslash_count % 2 == 0
        yield scope.build_block("paragraph", lines[index:stop], introduces_literal)
        if not introduces_literal:
            return stop
        stop = _skip_indented(lines, stop, sys.maxsize)
        first = _get_line(lines, stop)
        if scope.container == "quote" and first.indent == margin and self._match_line(_ATTRIBUTION, first):
            return stop
        self._expected_literal_start = first.start if first.indent == margin else -1
        if first.indent == margin and (quote := self._match_line(_PUNCTUATION, first)):
            while (line := _get_line(lines, stop)).indent == margin and self._source[line.start] == quote[0]:
                stop += 1
            return stop
        return _skip_indented(lines, stop, margin + 1)

    def _read_table(self, lines: list[Line], index: int, scope: _Scope, *, is_grid: bool) -> _Element:
        stop = self._find_grid_table_end(lines, index) if is_grid else self._find_simple_table_end(lines, index)
        rows = lines[index:stop]
        if any(row.stop - row.start > _MAX_TABLE_WIDTH for row in rows):
            yield from (scope.build_block("cell", [row]) for row in rows if row is not _BLANK)
        else:
            for cell in self._split_grid_table(rows) if is_grid else self._split_simple_table(rows):
                yield from self.read_body(cell, scope.nest(override="cell"))
        return stop

    def _find_grid_table_end(self, lines: list[Line], index: int) -> int:
        margin = lines[index].indent
        while (line := _get_line(lines, index)).indent == margin and self._source[line.start] in "+|":
            index += 1
        return index

    def _find_simple_table_end(self, lines: list[Line], top: int) -> int:
        """A table ends at its third border or at one before a blank line. An unclosed table ends at a blank line."""
        border_count, width = 1, lines[top].stop - lines[top].start
        for index in range(top + 1, len(lines)):
            if lines[index].indent == lines[top].indent and self._match_line(_SIMPLE_BORDER, lines[index]):
                if lines[index].stop - lines[index].start != width:
                    break
                border_count += 1
                if border_count == 3 or _get_line(lines, index + 1) is _BLANK:
                    return index + 1
        return _skip_indented(lines, top, 0, stop_at_blank=True)

    def _slice_cell_line(self, row: Line, start: int, stop: int, column: int) -> Line:
        """Return the line at offsets start:stop of `row`, where `start` is at display column `column`."""
        text = self._get_text(row)[start:stop].rstrip()
        padding = len(text) - len(text.lstrip())
        return Line(column + padding, row.start + start + padding, row.start + start + len(text)) if text else _BLANK

    def _split_grid_table(self, rows: list[Line]) -> Iterator[list[Line]]:
        """Yield the lines of each cell. A cell continues while the next row has a segment between the same columns."""
        boundaries: set[int] = set()
        cells: dict[tuple[int, int], list[Line]] = {}
        for row in rows:
            text = self._get_text(row)
            columns = _get_columns(text)
            if _GRID_BORDER.search(text):
                boundaries.update(columns[corner.start()] for corner in _GRID_CORNER.finditer(text))
            cuts = [index for index, char in enumerate(text) if char in "+|" and columns[index] in boundaries]
            previous_cells, cells = cells, {}
            for left, right in pairwise([*cuts, len(text)]):
                if left + 1 < right and not _GRID_BORDER.fullmatch(text, left, right + 1):
                    key = columns[left], columns[right]
                    cells[key] = previous_cells.pop(key, [])
                    cells[key].append(self._slice_cell_line(row, left + 1, right, columns[left]))
            yield from previous_cells.values()
        yield from cells.values()

    def _split_simple_table(self, rows: list[Line]) -> Iterator[list[Line]]:
        """Yield the lines of each cell. A row continues while its first column is empty."""
        boundaries = {run.start() for run in re.finditer("=+", self._get_text(rows[0]))}
        column_starts = sorted(boundaries)
        first_column_width = self._get_text(rows[0]).index(" ")
        cells: dict[int, list[Line]] = {}
        for previous, row in pairwise(rows):
            if row is _BLANK:
                continue
            indent = row.indent - rows[0].indent
            if indent < first_column_width:
                yield from cells.values()
                cells = {}
                if self._match_line(_SIMPLE_RULE, row):
                    continue
            text = self._get_text(row)
            columns = [indent + column for column in _get_columns(text)]
            cuts = [index for index in range(1, len(text)) if columns[index] in boundaries and text[index - 1] == " "]
            for left, right in pairwise([0, *cuts, len(text)]):
                cell = cells.setdefault(bisect_right(column_starts, columns[left]), [])
                cell += [_BLANK] * (previous is _BLANK) + [self._slice_cell_line(row, left, right, columns[left])]
        yield from cells.values()
