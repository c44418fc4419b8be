"""Apple .strings files, in the OpenStep property list syntax that Core Foundation reads."""

import re
from collections.abc import Iterator
from functools import partial

from paranorm.formats.messages import decode_utf16_escapes, detect_printf_syntax
from paranorm.formats.model import Format, FormatError, Hints, Item, State, Unit
from paranorm.formats.prose import Comment, Part, Prose, Style, decode_parts

_TOKEN = re.compile(
    r"""\s*+(?:(?P<comment>/\*.*?\*/|//[^\r\n\u2028\u2029]*+)"""
    r"""|(?P<string>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|(?!/\*)[A-Za-z0-9_$/:.-]++)|(?P<other>.|\Z))""",
    re.DOTALL,
)
_UNQUOTED_STRING = re.compile(r"[A-Za-z0-9_$:.-]+")
_ESCAPE = re.compile(
    r"\\[Uu][dD][89abAB][0-9a-fA-F]{2}\\[Uu][dD][c-fC-F][0-9a-fA-F]{2}"
    r"|\\U[0-9a-fA-F]{1,4}|\\u[0-9a-fA-F]{4}|\\[0-7]{1,3}|\\.",
    re.DOTALL,
)
_CONTROL_CHARACTERS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_SHORT_ESCAPES = {character: f"\\{letter}" for letter, character in _CONTROL_CHARACTERS.items()}


def _decode_escape(escape: str) -> str:
    if escape[1] in "01234567":
        code = int(escape[1:], 8)
        return chr(code) if code < 0x80 else "\ufffd"  # higher codes are in the obsolete NeXTSTEP encoding
    return decode_utf16_escapes(escape) if len(escape) > 2 else _CONTROL_CHARACTERS.get(escape[1], escape[1])


def _decode_string(token: str) -> str:
    content = token[1:-1] if token[0] in "\"'" else token
    return _ESCAPE.sub(lambda escape: _decode_escape(escape[0]), content) if "\\" in content else content


def _split_string(source: str, start: int, stop: int) -> Iterator[Part]:
    return decode_parts(source, start + 1, stop - 1, _ESCAPE, _decode_escape)


def _build_quoted_style(quote: str) -> Style:
    escapes = str.maketrans(_SHORT_ESCAPES | {"\\": "\\\\", quote: f"\\{quote}"})
    return Style(lambda text: text.translate(escapes), split=_split_string)


_QUOTED_STYLES = {quote: _build_quoted_style(quote) for quote in "\"'"}
_UNQUOTED_STYLE = Style(lambda text: text if _UNQUOTED_STRING.fullmatch(text) else None)


def _read_token(tokens: Iterator[re.Match[str]], comments: list[Comment]) -> re.Match[str]:
    """Return the next token that is not a comment, and append the comments before it to `comments`."""
    while (token := next(tokens))["comment"]:
        comments.append(Comment(token["comment"][2:], *token.span("comment")))
    return token


def _build_syntax_error(token: re.Match[str], expected: str) -> FormatError:
    actual = token["other"]
    offset = token.start("string" if actual is None else "other")
    descriptions = {None: "a string", "": "the end of the file", "/": "an unterminated comment"}
    description = "an unterminated string" if actual in ('"', "'") else descriptions.get(actual, repr(actual))
    return FormatError(offset, f"it is not a valid .strings file (expected {expected}, but found {description})")


def _read_items(source: str, hints: Hints) -> Iterator[Item]:
    locale = hints.resolve_locale(None)
    comments: list[Comment] = []
    read_token = partial(_read_token, _TOKEN.finditer(source), comments)
    key = read_token()
    terminator = "}" if key["other"] == "{" else ""
    if terminator:
        key = read_token()
    previous_stop = None
    while key["string"]:
        value, token = key, read_token()
        if token["other"] == "=":
            if not (value := read_token())["string"]:
                raise _build_syntax_error(value, "a value")
            token = read_token()
        if token["other"] != ";":
            raise _build_syntax_error(token, "'=' or ';'" if value is key else "';'")
        text = _decode_string(value["string"])
        state = State.TRANSLATED if text.strip() else State.UNTRANSLATED
        unit = Unit(_decode_string(key["string"]), text, None, locale, None, state, detect_printf_syntax([text]))
        if hints.needs_spans:
            style = _QUOTED_STYLES.get(value["string"][0], _UNQUOTED_STYLE)
            if value is key:
                style = style._replace(read_only_reason="the value is also a key into the program")
            unit.prose = Prose(text, *value.span("string"), style)
            yield from _assign_comments(source, comments, previous_stop, token.end())
        comments.clear()
        previous_stop = token.end()
        yield unit
        key = read_token()
    if key["other"] != terminator:
        raise _build_syntax_error(key, "a key")
    if terminator and (token := read_token())["other"] != "":
        raise _build_syntax_error(token, "the end of the file")
    if hints.needs_spans:
        yield from comments


def _assign_comments(source: str, comments: list[Comment], previous_stop: int | None, stop: int) -> Iterator[Comment]:
    """Assign `comments` to the entry that ends at `stop`, unless they are on the line of the previous entry."""
    line_stop = -1 if previous_stop is None else source.find("\n", previous_stop, stop)
    for comment in comments:
        yield comment if comment.start < line_stop else comment._replace(entry=(comment.start, stop))


STRINGS = Format("strings", _read_items)
