"""Scan Markdown once from left to right, and mask the syntax that CommonMark does not define."""

import re
from functools import cached_property
from typing import NamedTuple

from paranorm.formats.html_masking import MaskedSource, pair_tags
from paranorm.formats.html_templates import TemplateScanner
from paranorm.formats.markdown_blocks import BLOCK_START, LINE_PREFIX, BlockScanner
from paranorm.formats.prose import Span

_MAX_CODE_SPAN_LENGTH = 4000
_LINE_PREFIX = re.compile(LINE_PREFIX)
_BACKTICKS = re.compile("`+")
_CODE_SPAN_BOUNDARY = re.compile(r"`++|\n[ \t>]*+(?:\r?\n|```|~~~|:::|///|[-*+#][ \t])")
_RAW_HTML = re.compile(r"<!--(?:(?!<!--).)*?-->|<(pre|script|style)(?=[\s>])(?:(?!<\1[\s>]).)*?</\1", re.DOTALL)
_INCLUDE = re.compile(r"\{\*[^{}\n]*\*\}|\{![^{}\n]*!\}|\{\*(?:(?!\{\*)[^\n])*?\*\}")
_JSX_COMMENT = re.compile(r"\{/\*((?:(?!\{/\*).)*?)\*/\}", re.DOTALL)
# An attribute list of Python-Markdown, kramdown, Pandoc or Hugo, or the name of a MyST role.
_ATTRIBUTES = re.compile(r"\{(?::|[ ]*+(?:[#.][^\s#{}]|[\w-]++=))[^{}\n]*+(?<!#)\}|\{[\w:.-]++\}(?=`)")
# An emoji or icon shortcode, or PyMdown's keys.
_SYMBOL = re.compile(r":[a-z][\w+-]*+:(?!\w)|\+\+[\w\"'-]++(?:\+[\w\"'-]++)*+\+\+")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{([\w*]++)\}")
_DELIMITED_MATH = re.compile(
    r"\\\\?(?:\((?P<inline>(?:(?!\\\(|\n[ \t>]*+\r?\n).)*?)\\\)"
    r"|\[(?P<display>(?:(?!\\\[|\n[ \t>]*+\r?\n).)*?)\\\])",
    re.DOTALL,
)
# Blank lines are allowed only where both delimiters are alone on their lines.
_DISPLAY_MATH = re.compile(
    r"\\\[[ \t]*+\r?\n(?:(?![ \t>]*+(?:\\[\[\]]|```))[^\n]*+\n)*+[ \t>]*+\\\]"
    r"|\$\$[ \t]*+\r?\n(?:(?![ \t>]*+(?:\$\$|```))[^\n]*+\n)*+[ \t>]*+\$\$"
)
_DOLLAR_MATH = re.compile(r"\$\$(?:[^$\n`]|\n(?![ \t>]*+\r?\n))++\$\$")
_INLINE_DOLLAR_MATH = re.compile(r"\$(?![\s{])[^$\n`]++(?<!\s)\$(?![\d{])")
_TEX_SIGN = re.compile(r"[\\^_={]")
_ADJACENT_WORDS = re.compile(r"[^\W\d]{2}[,\s]++[^\W\d]{2}")
_DOCUSAURUS_IMPORT = re.compile(r"import [^\n]*['\"]@(?:theme|site|docusaurus)[/-]")
_IMPORT = re.compile(r"import [\w${},* ]+ from ['\"][^\r\n]*+")


class JsxTag(NamedTuple):
    start: int
    stop: int
    name: str
    attributes: dict[str, str | None]
    is_start_tag: bool
    is_end_tag: bool


class MarkdownScanner:
    has_indented_code = True
    # Each alternative starts with a literal, which lets the regex engine skip other characters quickly.
    _TRIGGER = re.compile(
        rf"\n(?={LINE_PREFIX}(?:{BLOCK_START})|import |export )|`|\\|\{{|<|\$|:(?<!\w:)(?=[a-z])|\+(?<![\w+]\+)(?=\+)"
    )

    def __init__(self, source: str) -> None:
        self.source = source
        self.masked = MaskedSource(source)
        self.blocks = BlockScanner(self.masked, self.has_indented_code)
        self.jsx_tags: list[JsxTag] = []
        self.has_docusaurus_import = False
        self._templates = TemplateScanner(self.masked)

    def scan(self) -> None:
        source, blocks = self.source, self.blocks
        offset = self._scan_line(0)
        while True:
            suffix = blocks.pending_suffix
            if trigger := self._TRIGGER.search(source, offset, suffix[0] if suffix else len(source)):
                start = trigger.start()
                offset = self._scan_line(start + 1) if trigger[0] == "\n" else self._scan_inline(start) or start + 1
            elif suffix:
                offset = self.masked.mask(max(offset, suffix[0]), max(offset, suffix[1]), "")
                blocks.pending_suffix = None
            else:
                break
        blocks.close_blocks()

    def build_parser_input(self) -> tuple[str, list[Span]]:
        """Return the text to parse as CommonMark, and the spans of the source that it omits."""
        return self.masked.build_parser_input(), []

    def _scan_line(self, line_start: int) -> int:
        if self.source.startswith(("import ", "export "), line_start):
            return self._scan_module_statement(line_start)
        prefix = _LINE_PREFIX.match(self.source, line_start)
        return (prefix and self.blocks.scan_line(line_start, prefix.end())) or line_start

    def _scan_module_statement(self, start: int) -> int:
        if _DOCUSAURUS_IMPORT.match(self.source, start):
            self.has_docusaurus_import = True
        statement = _IMPORT.match(self.source, start)
        return self.masked.mask_tag(*statement.span()) if statement else start

    def _scan_inline(self, start: int) -> int | None:
        """Mask or skip the construct at `start`. Return where to resume, or None if there is no construct."""
        match self.source[start]:
            case "`":
                return self._skip_code_span(start)
            case "\\":
                return self._scan_backslash(start)
            case "$":
                return self._scan_dollar_math(start)
            case "{":
                return self._scan_brace(start)
            case "<":
                return self._scan_angle_bracket(start)
        symbol = _SYMBOL.match(self.source, start)
        return self.masked.mask(*symbol.span()) if symbol else None

    def _skip_code_span(self, start: int) -> int:
        opener = _BACKTICKS.match(self.source, start)
        assert opener
        for boundary in _CODE_SPAN_BOUNDARY.finditer(self.source, opener.end(), opener.end() + _MAX_CODE_SPAN_LENGTH):
            if boundary[0] == opener[0]:
                return boundary.end()
            if boundary[0][0] == "\n":
                break
        return opener.end()

    def _scan_backslash(self, start: int) -> int:
        source, masked = self.source, self.masked
        if (environment := _ENVIRONMENT.match(source, start)) and environment[1] == "begin":
            end = self._environment_ends.get(start)
            return masked.mask_tag(start, end[1]) if end else masked.mark_unclosed(*environment.span())
        if (math := _DISPLAY_MATH.match(source, start)) and masked.is_alone_on_line(*math.span()):
            return masked.mask_tag(*math.span())
        if math := _DELIMITED_MATH.match(source, start):
            content = (math["inline"] or math["display"] or "").rstrip("\\")
            if _TEX_SIGN.search(content) or not _ADJACENT_WORDS.search(content):
                return masked.mask(*math.span())
            masked.read_only_spans.append(math.span())  # it may be prose in escaped brackets
        # A template engine runs before Markdown, so a backslash does not escape its tags.
        is_template_tag = self.has_indented_code and source.startswith(("{{", "{%"), start + 1)
        return start + 1 if is_template_tag or source.startswith("\n", start + 1) else start + 2

    @cached_property
    def _environment_ends(self) -> dict[int, Span]:
        return pair_tags((tag[2], tag[1] == "end", tag.span()) for tag in _ENVIRONMENT.finditer(self.source))

    def _scan_dollar_math(self, start: int) -> int | None:
        source, masked = self.source, self.masked
        if (math := _DISPLAY_MATH.match(source, start)) and masked.is_alone_on_line(*math.span()):
            return masked.mask_tag(*math.span())
        if math := _DOLLAR_MATH.match(source, start):
            return masked.mask_tag(*math.span())
        math = _INLINE_DOLLAR_MATH.match(source, start)
        return math.end() if math and not any(tag in math[0] for tag in ("{{", "{%", "</", "/>")) else None

    def _scan_brace(self, start: int) -> int | None:
        source, masked = self.source, self.masked
        if include := _INCLUDE.match(source, start):
            return masked.mask_tag(*include.span())
        if comment := _JSX_COMMENT.match(source, start):
            return masked.mask_comment(*comment.span(), comment[1])
        if attributes := _ATTRIBUTES.match(source, start):
            return masked.mask_tag(*attributes.span())
        return self._templates.scan_tag(start)

    def _scan_angle_bracket(self, start: int) -> int | None:
        raw_html = _RAW_HTML.match(self.source, start)
        return raw_html.end() if raw_html else self._templates.scan_tag(start)
