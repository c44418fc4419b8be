"""The syntax within a message of any catalog: what is not prose, and how a replacement must be escaped."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from paranorm.formats.model import Syntax
from paranorm.formats.prose import Part, Prose, Span
from paranorm.text.markup import ICU_CHOICE, MARKUP_TAG, tokenize_icu
from paranorm.text.messages import PLACEHOLDER_PATTERN

PLURAL_CATEGORIES = frozenset(("zero", "one", "two", "few", "many", "other"))

_ICU_QUOTED = re.compile(r"(?<!')'[{}#][^']*'?")
_WORD_AT_END = re.compile(r"(?<![A-Za-zÀ-ӿ])[A-Za-zÀ-ӿ]+\Z")
# i18next's $t(key, {"options": "may have (parentheses)"})
_NESTED_TRANSLATION = re.compile(r"""\$t\((?:[^()"]|"[^"]*"|\([^()]*\))*+\)""")
_PERCENT_SIGN = re.compile(rf"(%%|{PLACEHOLDER_PATTERN})|%", re.ASCII)
# In a format string, a space may be the flag of a directive: % d
_SPACED_DIRECTIVE = re.compile(r"(?<!%)% +\w+")
_PRINTF_DIRECTIVE = re.compile(r"%%|(%(?:\(\w*\))?[^a-zA-Z%@]{0,9}[a-zA-Z@]?)")
# Apple's reference to a substitution, %#@files@, and the attributes in ^[%lld file](inflect: true)
_FOUNDATION_SYNTAX = re.compile(r"%(?:\d+\$)?#@\w+@|\]\(\w+:[^()]*\)")
# The matcher protects a tag or an element of code only within one line.
_HTML_SYNTAX = re.compile(
    r"<(style|script|code|pre)\b[^<>]*>.*?(?:</\1\s*>|\Z)|</?[A-Za-z!][^<>]*>", re.IGNORECASE | re.DOTALL
)
# In a script without spaces, a replacement that starts with a digit could turn %1 into %12.
_NUMBERED_ARGUMENT = re.compile(r"(?:%L?|\$)[0-9]+")
_UNCLOSED_ARGUMENT = re.compile(r"\{\w++(?=[^{}]*+\Z)")
_BBCODE_TAG = re.compile(r"\[/?(\w++)(?:[= ][^\[\]]*+)?\]")
_BBCODE_END_TAG = re.compile(r"\[/(\w++)\]")
_ENTITY = re.compile(r"&#?\w+;")
# An argument of Java's Formatter or of NSString. The space flag is left out, or "50% done" would have one.
_PRINTF_ARGUMENT = re.compile(
    r"%%|(%(?:\d{1,3}\$)?[-#+0,(']{0,6}\d{0,3}(?:\.\d{1,3})?(?:(?:hh?|ll?|[qztjL])?[diouxXfeEgGcCsS@]|[tT][A-Za-z]|arg))"
)


def detect_printf_syntax(texts: Iterable[str]) -> Syntax | None:
    """Return PRINTF if any of `texts` has a format argument."""
    return Syntax.PRINTF if any("%" in text and any(_PRINTF_ARGUMENT.findall(text)) for text in texts) else None


def decode_utf16_escapes(escapes: str) -> str:
    """Return the character for one \\u escape, or for a surrogate pair of them. A lone surrogate is U+FFFD."""
    digits = "".join(escape[1:].zfill(4) for escape in escapes.split("\\")[1:])
    return bytes.fromhex(digits).decode("utf-16-be", "replace")


def mask_message(source: str, prose: Prose, syntax: Syntax | None) -> Prose:
    """Make the syntax in `prose` opaque, and extend its style so that a replacement adds none."""
    text = prose.text
    if "{" in text and syntax is not Syntax.JAVA and ICU_CHOICE.search(text):
        syntax = Syntax.ICU
    style = prose.style._replace(escape=partial(_escape_replacement, prose.style.escape, syntax, text))
    if syntax is Syntax.PRINTF or _NUMBERED_ARGUMENT.search(text):
        arguments = _PRINTF_DIRECTIVE if syntax is Syntax.PRINTF else _NUMBERED_ARGUMENT
        style = style._replace(get_signature=partial(_get_argument_signature, arguments, style.get_signature))
    prose = prose._replace(style=style)
    if "$t(" in text:
        prose = prose.mask_pattern(_NESTED_TRANSLATION)
    if "{" in text:
        prose = prose.mask_pattern(_UNCLOSED_ARGUMENT)
    if "[/" in text:
        names = set(_BBCODE_END_TAG.findall(text))
        prose = prose.mask_spans(tag.span() for tag in _BBCODE_TAG.finditer(text) if tag[1] in names)
    if "#@" in text or "^[" in text:
        prose = prose.mask_pattern(_FOUNDATION_SYNTAX)
    if "<" in text and "\n" in text:
        prose = prose.mask_spans(match.span() for match in _HTML_SYNTAX.finditer(prose.text) if "\n" in match[0])
    if syntax is Syntax.PRINTF and "% " in text:
        prose = prose.mask_pattern(_SPACED_DIRECTIVE)
    if syntax is Syntax.ICU:
        prose = prose.mask_spans(_find_icu_syntax(text))
    if syntax in (Syntax.ICU, Syntax.JAVA) and "'" in text:
        prose = prose.mask_pattern(_ICU_QUOTED) if syntax is Syntax.JAVA else _mask_quoted(prose, text)
        if "''" in prose.text:
            prose = _merge_doubled_apostrophes(source, prose)
    return prose


def _escape_replacement(
    escape_for_file: Callable[[str], str | None], syntax: Syntax | None, message: str, text: str
) -> str | None:
    """Return None where `text` has a character that is special in `message`, and has no certain escape."""
    special = ""
    if "{" in message or syntax in (Syntax.BRACES, Syntax.JAVA) or text.count("{") != text.count("}"):
        special += "{}"
    if "<" in message and MARKUP_TAG.search(message):
        special += "<>"
    if syntax is Syntax.QT or _ENTITY.search(message):
        special += "&"
    if syntax is Syntax.ICU:
        special += "#"
    elif syntax is None and detect_printf_syntax([message]) and _PERCENT_SIGN.sub(r"\1", text) != text:
        special += "%"  # whether to double it depends on the program
    if any(character in text for character in special):
        return None
    if syntax is Syntax.PRINTF:
        text = _PERCENT_SIGN.sub(lambda match: match[1] or "%%", text)
    elif syntax is Syntax.JAVA or (syntax is Syntax.ICU and "''" in message):
        text = text.replace("'", "''")
    elif "{" in message and (text.endswith("'") or text.startswith("'")):
        # In ICU, an apostrophe before a brace starts a quotation. Other libraries would show both of a pair.
        if syntax is not Syntax.ICU:
            return None
        text = text.replace("'", "''")
    return escape_for_file(text)


def _get_argument_signature(
    arguments: re.Pattern[str], get_file_signature: Callable[[str], object] | None, lines: str
) -> object:
    return list(filter(None, arguments.findall(lines))), get_file_signature and get_file_signature(lines)


def _mask_quoted(prose: Prose, message: str) -> Prose:
    return prose.mask_spans(match.span() for match in _ICU_QUOTED.finditer(message))


def _find_icu_syntax(text: str) -> Iterator[Span]:
    """A message that does not parse is all syntax."""
    tokens = tokenize_icu(text)
    if tokens is None:
        yield 0, len(text)
        return
    start = 0
    for kind, token in tokens:
        stop = start + len(token)
        if kind != "text":
            yield start, stop
        elif ICU_CHOICE.match(text, stop) and (stem := _WORD_AT_END.search(text, start, stop)):
            yield stem.span()  # in folder{n, plural, one {} other {s}}, the ending fits this word alone
        start = stop


def _merge_doubled_apostrophes(source: str, prose: Prose) -> Prose:
    """Read '' as one apostrophe, whose span covers both."""
    characters: list[Part] = []
    offset, is_pending = 0, False
    for text, start, stop in prose.parts(source):
        if not text:
            characters.append((text, start, stop))
        for index in range(len(text)):
            character = prose.text[offset]
            span = (start + index, start + index + 1) if len(text) == stop - start else (start, stop)
            if character == "'" and is_pending and characters[-1][0] == "'":
                characters[-1], is_pending = ("'", characters[-1][1], span[1]), False
            else:
                characters.append((character, *span))
                is_pending = character == "'"
            offset += 1
    return prose._replace(text="".join(part[0] for part in characters), given_parts=characters)
