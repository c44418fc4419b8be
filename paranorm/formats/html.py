"""HTML, read by Python's tokenizer."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from html.parser import HTMLParser
from typing import NamedTuple

from paranorm.formats.html_masking import UNKNOWN_MARKUP
from paranorm.formats.html_scanner import HtmlScanner
from paranorm.formats.html_templates import TEMPLATE_OPENER
from paranorm.formats.locales import parse_locale
from paranorm.formats.markdown_directives import split_names
from paranorm.formats.model import Format, FormatError, Hints
from paranorm.formats.prose import OPAQUE, Comment, Part, Prose, Style, decode_parts, join_parts

HEADING = "links may point at a heading"
ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});?"
POSSIBLE_ICON = "it may be the name of an icon"
MESSAGE_ID = "it may be a message ID"

_BLOCK_ELEMENTS = split_names(
    "address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html label legend li main menu nav noscript ol "
    "optgroup option p pre section select summary table tbody td template tfoot th thead title tr ul"
)
_FORMATTING_ELEMENTS = split_names(
    "a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strike strong u wbr"
)
_CODE_ELEMENTS = split_names("code kbd listing math plaintext pre rp rt samp script style svg textarea tt var xmp")
_VOID_ELEMENTS = split_names("area base br col embed hr img input link meta param source track wbr")
_HEADINGS = split_names("h1 h2 h3 h4 h5 h6")
# Elements whose end tag may be left out, and the start tags that end them.
_IMPLICITLY_CLOSED_BY = {
    "p": _BLOCK_ELEMENTS - split_names("button label select option optgroup noscript template"),
    "li": {"li"},
    "option": {"option", "optgroup"},
    "rt": {"rt", "rp"},
    "rp": {"rt", "rp"},
    "tr": {"tr"},
    **dict.fromkeys(("dt", "dd"), split_names("dt dd")),
    **dict.fromkeys(("td", "th"), split_names("td th tr")),
}
_ESCAPES = re.compile(rf"{ENTITY}|[ \t\r\n\f]{{2,}}|[\t\r\n\f]")
# The text of these elements is a ligature that selects an icon.
_ICON_ELEMENT = re.compile(r"^(?:\w+-)?icon$")
_ICON_CLASS = re.compile(r"(?<!\S)(?:material-?(?:icon|symbol)|google-(?:material-icons|symbols)|m(?:at|d)-icon(?!\S))")
_POSSIBLE_ICON_CLASS = re.compile(r"(?<![^\s_-])(?:icons?|symbols?|glyph|mi|msr|mso)(?!\S)", re.IGNORECASE)
_POSSIBLE_CODE_ELEMENT = re.compile(r"(?:^|-)(?:code|highlight|markdown|math|katex|mermaid|terminal|snippet)(?:-|$)")
_DIAGRAM_CLASSES = split_names("mermaid plantuml graphviz math katex arithmatex")
_CHARSET = re.compile(rb"""<meta\s[^>]*?charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)

_Attributes = dict[str, str | None]


class _Token(NamedTuple):
    start: int
    kind: str
    text: str
    attributes: _Attributes


class _Tokenizer(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self.tokens: list[_Token] = []
        try:
            self.feed(text)
            self.close()
        except AssertionError:
            raise FormatError(self._get_offset(), "a <![ section is not valid HTML") from None

    def _get_offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _add_token(self, kind: str, text: str = "", attributes: Iterable[tuple[str, str | None]] = ()) -> None:
        self.tokens.append(_Token(self._get_offset(), kind, text, dict(attributes)))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._add_token("open", tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._add_token("close", tag)

    def handle_data(self, data: str) -> None:
        self._add_token("text")

    def handle_comment(self, data: str) -> None:
        self._add_token("comment", data)

    def handle_decl(self, decl: str) -> None:
        self._add_token("other")

    def handle_pi(self, data: str) -> None:
        self._add_token("other")

    unknown_decl = handle_pi


class _Scope(NamedTuple):
    lang: str | None = None
    read_only_reason: str | None = None
    is_code: bool = False
    is_translated: bool = True


class _Element(NamedTuple):
    name: str
    outer_scope: _Scope
    # If the element interrupts a text, the parts of that text, which resumes after the end tag.
    outer_parts: list[Part] | None


class ProseBuilder:
    """Collects prose as elements open and close. The Markdown reader appends to `parts` and sets `style`."""

    def __init__(self, source: str, style: Style) -> None:
        self.items: list[Prose | Comment] = []
        self.parts: list[Part] = []
        self.style = style
        self._source = source
        self._scope = _Scope()
        self._open_elements: list[_Element] = []
        self._open_counts: Counter[str] = Counter()

    @property
    def depth(self) -> int:
        return len(self._open_elements)

    def read_html(self, text: str, offset: int) -> None:
        """Read `text`, which starts at `offset` of the source and has its template syntax masked."""
        try:
            tokens = _Tokenizer(text).tokens
        except FormatError as error:
            raise FormatError(offset + error.args[0], error.args[1]) from None
        stops = [token.start for token in tokens[1:]] + [len(text)]
        for (start, kind, name, attributes), stop in zip(tokens, stops, strict=False):
            if kind == "text" and not self._scope.is_code:
                parts = decode_parts(text, start, stop, _ESCAPES, decode_entity_or_space)
                self.parts += [(piece, a + offset, b + offset) for piece, a, b in parts] if offset else parts
            elif kind == "open":
                self.start_element(name, attributes, start + offset, stop + offset)
            elif kind == "close":
                self.end_element(name, start + offset, stop + offset)
            elif kind == "comment":
                self.items.append(Comment(name, start + offset, stop + offset))

    def end_prose(self) -> None:
        if self.parts:
            scope = self._scope
            if scope.is_translated and not scope.is_code:
                self.items += join_parts(
                    self._source, self.parts, _derive_style(self.style, scope.lang, scope.read_only_reason)
                )
            self.parts = []

    def close_elements(self, depth: int) -> None:
        while len(self._open_elements) > depth:
            name, scope, parts = self._open_elements.pop()
            self._open_counts[name] -= 1
            if name in _BLOCK_ELEMENTS or parts is not None:
                self.end_prose()
                self.parts = parts or []
            self._scope = scope

    def start_element(self, name: str, attributes: _Attributes, start: int, stop: int) -> None:
        while self._open_elements and name in _IMPLICITLY_CLOSED_BY.get(self._open_elements[-1].name, ()):
            self.close_elements(len(self._open_elements) - 1)
        scope = _derive_scope(self._scope, name, attributes)
        outer_parts = None
        if name in _BLOCK_ELEMENTS:
            self.end_prose()
        elif name == "br":
            self.parts.append(("\n", start, stop))
        elif name not in _FORMATTING_ELEMENTS or scope != self._scope:
            self.parts.append((OPAQUE, start, stop))
            if scope != self._scope and name not in _VOID_ELEMENTS:
                outer_parts, self.parts = self.parts, []
        if name not in _VOID_ELEMENTS:
            self._open_elements.append(_Element(name, self._scope, outer_parts))
            self._open_counts[name] += 1
            self._scope = scope

    def end_element(self, name: str, start: int, stop: int) -> None:
        if name in _HEADINGS:  # any heading's end tag ends any heading
            name = next((heading for heading in _HEADINGS if self._open_counts[heading]), name)
        count, is_interrupting = self._open_counts[name], False
        while count and self._open_counts[name] == count:
            is_interrupting = self._open_elements[-1].outer_parts is not None
            self.close_elements(len(self._open_elements) - 1)
        if name in _BLOCK_ELEMENTS:
            self.end_prose()
        elif not is_interrupting and name not in _FORMATTING_ELEMENTS and name not in _VOID_ELEMENTS:
            self.parts.append((OPAQUE, start, stop))


def _derive_scope(outer: _Scope, name: str, attributes: _Attributes) -> _Scope:
    translate = (attributes.get("translate") or "").lower()
    is_translated = translate == "yes" or (outer.is_translated and translate != "no")
    lang = attributes.get("lang") or attributes.get("xml:lang") or ""
    class_value = attributes.get("class") or ""
    classes = class_value.split()
    is_icon = _ICON_ELEMENT.search(name) or _ICON_CLASS.search(class_value)
    # An option without a value sends its text to the server.
    is_code = name in _CODE_ELEMENTS or (name == "option" and "value" not in attributes)
    return _Scope(
        (OPAQUE not in lang and parse_locale(lang)) or outer.lang,
        outer.read_only_reason or _get_read_only_reason(name, attributes),
        outer.is_code or is_code or bool(is_icon) or not _DIAGRAM_CLASSES.isdisjoint(classes),
        is_translated and "notranslate" not in classes,
    )


def _get_read_only_reason(name: str, attributes: _Attributes) -> str | None:
    if name in _HEADINGS:
        return HEADING
    has_icon_class = name in ("i", "span") and _POSSIBLE_ICON_CLASS.search(attributes.get("class") or "")
    if has_icon_class or name.endswith(("-icon", "Icon")):
        return POSSIBLE_ICON
    # ngx-translate and angular-gettext look up the text of an element that has this attribute without a value.
    if attributes.get("translate", "") is None:
        return MESSAGE_ID
    return UNKNOWN_MARKUP if "-" in name and _POSSIBLE_CODE_ELEMENT.search(name) else None


@cache
def _derive_style(style: Style, lang: str | None, read_only_reason: str | None) -> Style:
    return style._replace(lang=lang, read_only_reason=read_only_reason or style.read_only_reason)


def decode_entity_or_space(raw: str) -> str:
    return html.unescape(raw) if raw[0] == "&" else " "


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def _escape_html(text: str) -> str | None:
    """Return None if a template engine would read a tag in `text`: entities do not escape all of them."""
    escaped = escape(text)
    return None if TEMPLATE_OPENER.search(escaped) else escaped


def _escape_template(text: str) -> str | None:
    return None if any(character in text for character in "{}@") else escape(text)


def _read_html(source: str, hints: Hints) -> Iterator[Prose | Comment]:
    masked = HtmlScanner(source).scan()
    builder = ProseBuilder(source, _TEMPLATE_STYLE if masked.masks else HTML_STYLE)
    builder.read_html(masked.build_opaque_text(), 0)
    builder.close_elements(0)
    builder.end_prose()
    return iter(sorted(masked.apply_read_only_spans(builder.items), key=lambda item: item.start))


def _get_declared_encoding(head: bytes) -> str | None:
    declared = _CHARSET.search(head)
    return declared[1].decode() if declared else None


HTML_STYLE = Style(_escape_html)
_TEMPLATE_STYLE = Style(_escape_template)
HTML = Format("html", _read_html, get_declared_encoding=_get_declared_encoding, encoding_errors="xmlcharrefreplace")
