"""MDX: Markdown with ES module statements, expressions and JSX, and without indented code."""

import re
from collections.abc import Iterator

from paranorm.formats.edits import apply_edits
from paranorm.formats.html_expressions import BracketMatcher
from paranorm.formats.html_masking import BLOCK_SEPARATOR, pair_tags
from paranorm.formats.markdown_blocks import LINE_PREFIX
from paranorm.formats.markdown_directives import split_names
from paranorm.formats.markdown_reader import SPECIAL_CHARACTERS, build_styles, read_scanned_source, scan_source
from paranorm.formats.markdown_scanner import JsxTag, MarkdownScanner
from paranorm.formats.model import Format, Hints
from paranorm.formats.prose import Comment, Prose, Span

_SPECIAL_CHARACTER = re.compile(rf"{SPECIAL_CHARACTERS}|[{{}}<]")
# A statement ends at a blank line that is outside brackets, strings and comments.
_MODULE_TOKEN = re.compile(
    r"""[{(\[`]|"(?:[^"\\\n]|\\.)*+"|'(?<!\w')(?:[^'\\\n]|\\.)*+'|//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"""
    r"|\\.|(?P<end>\r?\n(?:[ \t]*+\r?\n|```)|\Z)"
)
_COMMENT = re.compile(r"\{\s*+(?:/\*|//)(.*)", re.DOTALL)
_HTML_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->", re.DOTALL)
_AUTOLINK = re.compile(r"<(?:[a-z][a-z0-9+.-]*+://|mailto:|[\w.+-]++@)[^\s<>]*+>")
_TAG_NAME = re.compile(r"<(?P<slash>/?)(?P<name>(?:[^\W\d]|\$)[\w$.:-]*+|(?=>))")
_ATTRIBUTE = re.compile(
    r"""\s*+(?:(?P<end>/?\s*+>)|(?P<spread>(?=\{))|(?P<name>[\w$:-]++)
    (?:\s*+=\s*+(?:"(?P<double>[^"]*+)"|'(?P<single>[^']*+)'|(?P<expression>(?=\{))))?)""",
    re.VERBOSE,
)
_INDENTED_OR_NUMBERED_LINE = re.compile(rf"^(?=[ \t>\d]|[-*+][ \t]{{2}}){LINE_PREFIX}", re.MULTILINE)
_REDUNDANT_SPACE = re.compile(r"^[ \t]+|(?<=[ \t])[ \t]+", re.MULTILINE)
_ITEM_NUMBER = re.compile(r"^(\d{1,9})(?=[.)] )", re.MULTILINE)
_CODE_COMPONENT = re.compile(
    r"(?:Inline|Live|Source)?Code(?:Block|Snippet|Editor|Inline)?|Pre|Kbd|Samp|Var|Mermaid|SyntaxHighlighter|Prism"
    r"|(?:Inline|Block)?Math|MathJax|Ka?TeX|(?:La)?TeX|Latex|Terminal|Script|Style|Icon"
)
# The children of these components are a message ID, file names or code.
_READ_ONLY_COMPONENTS = split_names("Translate Trans FormattedMessage FileTree Command Snippet Console")


class MdxScanner(MarkdownScanner):
    has_indented_code = False

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._brackets = BracketMatcher(source)

    def scan(self) -> None:
        super().scan()
        tags = self.jsx_tags
        end_tags = pair_tags((tag.name, tag.is_end_tag, tag[:2]) for tag in tags if tag.is_start_tag != tag.is_end_tag)
        for index, tag in enumerate(tags):
            if tag.is_end_tag:
                continue
            if tag.start not in end_tags:  # otherwise an unclosed <code> would hide the rest of the file
                tags[index] = tag._replace(is_end_tag=True)
            elif tag.name in _READ_ONLY_COMPONENTS:
                self.masked.read_only_spans.append((tag.stop, end_tags[tag.start][0]))

    def build_parser_input(self) -> tuple[str, list[Span]]:
        """Omit all indentation, so that none is read as code. This flattens nested lists, and keeps each paragraph."""
        text = self.masked.build_parser_input()
        spans = [
            space.span()
            for prefix in _INDENTED_OR_NUMBERED_LINE.finditer(text)
            for space in _REDUNDANT_SPACE.finditer(text, *prefix.span())
        ]
        text = apply_edits(text, ((start, stop, "") for start, stop in spans))
        # Only an item numbered 1 can interrupt a paragraph, which flattening may have put before any item.
        return _ITEM_NUMBER.sub(lambda number: "1".zfill(len(number[0])), text), spans

    def _scan_module_statement(self, start: int) -> int:
        follows_block = bool(self.masked.masks) and self.masked.masks[-1].stop >= start - len("\r\n")
        previous_line = self.source[self.source.rfind("\n", 0, max(0, start - 1)) + 1 : start]
        if previous_line.strip() and not (follows_block or previous_line.startswith("#")):
            return start  # it continues a paragraph
        offset = start
        while (token := _MODULE_TOKEN.search(self.source, offset)) and token["end"] is None:
            end = self._brackets.find_end(token.start()) if token[0] in "{([`" else token.end()
            if end is None:
                return self._mark_rest_read_only(start)
            offset = end
        return self.masked.mask(start, token.start() if token else offset, BLOCK_SEPARATOR)

    def _scan_brace(self, start: int) -> int:
        if (stop := self._brackets.find_end(start)) is None:
            return self._mark_rest_read_only(start)
        if comment := _COMMENT.match(self.source, start, stop):
            return self.masked.mask_comment(start, stop, comment[1])
        return self.masked.mask(start, stop)

    def _scan_angle_bracket(self, start: int) -> int | None:
        source, masked = self.source, self.masked
        if comment := _HTML_COMMENT.match(source, start):
            return masked.mask_comment(start, comment.end(), comment[1])
        if autolink := _AUTOLINK.match(source, start):
            return autolink.end()
        if source.startswith("](", max(0, start - 2), start) or source[start + 1 : start + 2].isspace():
            return None
        if not (tag := self._parse_tag(start)):
            return masked.mark_unclosed(start, start + 1)
        self.jsx_tags.append(tag)
        if masked.is_alone_on_line(start, tag.stop):
            return masked.mask(start, tag.stop, BLOCK_SEPARATOR)
        # The parser reports "<x>" as inline HTML, which gives the tag its position among the events.
        return masked.mask(start, tag.stop, "<x".ljust(tag.stop - start - 1) + ">" if tag.stop - start > 2 else None)

    def _parse_tag(self, start: int) -> JsxTag | None:
        if not (opener := _TAG_NAME.match(self.source, start)):
            return None
        name = "code" if _CODE_COMPONENT.fullmatch(opener["name"]) else opener["name"]
        attributes: dict[str, str | None] = {}
        offset: int | None = opener.end()
        while offset and (token := _ATTRIBUTE.match(self.source, offset)):
            if token["end"]:
                is_end_tag = bool(opener["slash"]) or token["end"][0] == "/"
                return JsxTag(start, token.end(), name, attributes, not opener["slash"], is_end_tag)
            is_expression = token.lastgroup in ("spread", "expression")
            offset = self._brackets.find_end(token.end()) if is_expression else token.end()
            if token["name"]:
                attributes["class" if token["name"] == "className" else token["name"]] = (
                    token["double"] or token["single"]
                )
        # Resuming after the last attribute keeps nested malformed tags from being read repeatedly.
        if offset and offset > opener.end() and "<" in self.source[opener.end() : offset]:
            self.masked.read_only_spans.append((start, self.masked.find_paragraph_stop(offset)))
            return JsxTag(start, offset, name, {}, is_start_tag=True, is_end_tag=True)
        return None

    def _mark_rest_read_only(self, start: int) -> int:
        self.masked.read_only_spans.append((start, len(self.source)))
        return self.masked.mask(start, start + 1)


_STYLES = build_styles(MdxScanner, lambda text: _SPECIAL_CHARACTER.sub(r"\\\g<0>", text))


def _read_mdx(source: str, hints: Hints) -> Iterator[Prose | Comment]:
    return read_scanned_source(scan_source(MdxScanner, source), _STYLES)


MDX = Format("mdx", _read_mdx)
