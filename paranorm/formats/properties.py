"""Java .properties files, as java.util.Properties reads them."""

import re
from collections.abc import Iterator
from functools import partial

from paranorm.formats.messages import decode_utf16_escapes
from paranorm.formats.model import Format, FormatError, Hints, Item, State, Syntax, Unit
from paranorm.formats.prose import Comment, Part, Prose, Style, decode_parts
from paranorm.text.markup import ICU_CHOICE

_CONTINUATION = r"\\(?:\r\n?|\n|\Z)[ \t\f]*+"
_SPACE = rf"(?:[ \t\f]|{_CONTINUATION})*+"
_KEY = rf"(?P<key>(?:[^\\=: \t\f\r\n]++|{_CONTINUATION}|\\.)*+){_SPACE}[=:]?+{_SPACE}"
_LINE = re.compile(
    rf"(?:[ \t\f\r\n]|{_CONTINUATION})*+"
    rf"(?:[#!](?P<comment>[^\r\n]*+)|\Z|{_KEY}(?P<value>(?:[^\\\r\n]++|{_CONTINUATION}|\\.)*+))"
)
_KEY_PREFIX = re.compile(_SPACE + _KEY)
_CONTINUATIONS = re.compile(_CONTINUATION)
_ESCAPE = re.compile(
    rf"{_CONTINUATION}|\\u[dD][89abAB][0-9a-fA-F]{{2}}\\u[dD][c-fC-F][0-9a-fA-F]{{2}}"
    rf"|\\u(?:(?:{_CONTINUATION})*+[0-9a-fA-F]){{4}}|\\."
)
_CONTROL_CHARACTERS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_SHORT_ESCAPES = {character: f"\\{letter}" for letter, character in _CONTROL_CHARACTERS.items()} | {
    character: f"\\{character}" for character in "\\ =:"
}
_UPPERCASE_ESCAPE = re.compile(r"\\u\d{0,3}[A-F]")
_MESSAGE_FORMAT_ARGUMENT = re.compile(r"\{\d+\s*[,}]")


def _decode_escape(escape: str) -> str:
    """Raise ValueError if `escape` is a \\u without four hexadecimal digits."""
    if escape[1:2] in "\r\n":
        return ""
    if escape == "\\u":
        raise ValueError(escape)
    if escape[1] == "u":
        return decode_utf16_escapes(_CONTINUATIONS.sub("", escape))
    return _CONTROL_CHARACTERS.get(escape[1], escape[1])


def _decode_group(match: re.Match[str], group: str) -> str:
    raw = match[group]
    try:
        return _ESCAPE.sub(lambda escape: _decode_escape(escape[0]), raw) if "\\" in raw else raw
    except ValueError:
        raise FormatError(match.start(group), "expected four hexadecimal digits after \\u") from None


def _split_value(source: str, start: int, stop: int) -> Iterator[Part]:
    return decode_parts(source, start, stop, _ESCAPE, _decode_escape)


def _build_style(source: str, encoding: str) -> Style:
    """An ASCII file stays ASCII, which Java reads alike as ISO-8859-1 and as UTF-8."""
    unencodable = "\x80-\U0010ffff" if source.isascii() else "" if encoding.startswith("utf") else "\u0100-\U0010ffff"
    pattern = re.compile(rf"\A[ =:]|[\\\x00-\x1f{unencodable}]")
    return Style(
        partial(pattern.sub, partial(_escape_character, bool(_UPPERCASE_ESCAPE.search(source)))),
        split=_split_value,
        get_signature=_list_separators,
    )


def _escape_character(is_uppercase: bool, match: re.Match[str]) -> str:
    if match[0] in _SHORT_ESCAPES:
        return _SHORT_ESCAPES[match[0]]
    digits = match[0].encode("utf-16-be", "surrogatepass").hex(" ", 2)
    return "".join(f"\\u{code_unit}" for code_unit in (digits.upper() if is_uppercase else digits).split())


def _list_separators(lines: str) -> object:
    """Return the text that the parser skips, which grows if an edit leaves white space at the start of a line."""
    prefix = _KEY_PREFIX.match(lines)
    return prefix and prefix[0], _CONTINUATIONS.findall(lines)


def _read_items(source: str, hints: Hints) -> Iterator[Item]:
    locale = hints.resolve_locale(None)
    style = _build_style(source, hints.encoding) if hints.needs_spans else None
    comments: list[Comment] = []
    for match in _LINE.finditer(source):
        if match["value"] is None:
            if style and match["comment"] is not None:
                comments.append(Comment(match["comment"], match.start("comment") - 1, match.end()))
            continue
        text = _decode_group(match, "value")
        unit = Unit(_decode_group(match, "key"), text, None, locale)
        if not text.strip():
            unit.state = State.UNTRANSLATED
        elif "{" in text and _MESSAGE_FORMAT_ARGUMENT.search(text):
            unit.syntax = Syntax.ICU if ICU_CHOICE.search(text) else Syntax.JAVA
        if style:
            unit.prose = Prose(text, *match.span("value"), style)
            yield from (comment._replace(entry=(comment.start, match.end())) for comment in comments)
            comments.clear()
        yield unit
    yield from comments


PROPERTIES = Format("properties", _read_items)
