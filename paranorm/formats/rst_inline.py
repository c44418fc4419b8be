"""A linear-time scanner for the inline markup of reStructuredText, with the recognition rules of docutils."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

SIMPLE_NAME = r"[^\W_]++(?:[-._+:][^\W_]++)*+"
FOOTNOTE_LABEL = rf"\[(?:#?{SIMPLE_NAME}|[#*])\]"
EMPHASIS_KINDS = ("*", "**")
UNCLOSED = "unclosed"

# The patterns match the output of _normalize_text, in which NUL is an escaping backslash and punctuation is ASCII.
_START_CONTEXT = re.compile(r"""(?<![^\s"'(<\[{/:-])""")
_END_CONTEXT = r"""(?![^\s\0"')>\]}/:!,.;?\\-])"""
_MARKER = re.compile(
    rf"(?:\*\*|\*(?!\*)|``|_`|`(?!`)|\|(?!\|))(?!\s)"
    rf"|(?:(?P<footnote>{FOOTNOTE_LABEL}_)|(?P<reference>(?<=[^\W_])__?)){_END_CONTEXT}"
)
_END_STRINGS = {
    start_string: re.compile(end_string + _END_CONTEXT)
    for start_string, end_string in {
        "*": r"(?<![\s\0])\*",
        "**": r"(?<![\s\0])\*\*",
        "``": r"(?<!\s)``",
        "_`": r"(?<![\s\0])`",
        "`": rf"(?<!(?<!\0)[\s\0])`(?::{SIMPLE_NAME}:)?(?:__?)?",
        "|": r"(?<![\s\0])\|_{0,2}",
    }.items()
}
# These two are palindromic, and match the reversed text. A forward search would be quadratic in "a-a-a-...".
_NAME = re.compile(SIMPLE_NAME)
_ROLE = re.compile(r":[^\W_]++(?:[-._+:][^\W_]++)*:")

_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_NON_ASCII_SYMBOL = re.compile(r"[^\w\s\0-\x7f]")
_ASCII_BY_CATEGORY = {"Ps": "(", "Pe": ")", "Pi": '"', "Pf": '"', "Pd": "/", "Po": "/"}
_QUOTE_GROUPS = ('"', "'", "«»", "‹›", "‘’‚", "“”„")


class Construct(NamedTuple):
    """Inline markup at text[start:stop]. `kind` is its start-string, "footnote", "reference" or UNCLOSED."""

    start: int
    stop: int
    kind: str


def scan_inline(text: str) -> Iterator[Construct]:
    """Yield the inline constructs of one text block, in order and without overlap."""
    normalized = _normalize_text(text)
    reversed_text, length = normalized[::-1], len(text)
    # Start-strings whose end-string does not occur in the rest of the text. Each search fails at most once.
    exhausted: set[str] = set()
    offset = previous_stop = 0

    def can_start(index: int) -> bool:
        return index == previous_stop or bool(_START_CONTEXT.match(normalized, index))

    def extend_left(pattern: re.Pattern[str], index: int) -> int:
        match = pattern.match(reversed_text, length - index, length - previous_stop)
        return length - match.end() if match else index

    while marker := _MARKER.search(normalized, offset):
        (start, stop), kind = marker.span(), marker.lastgroup or marker[0]
        offset = start + 1
        if kind == "reference":
            start = next(filter(can_start, range(extend_left(_NAME, start), start)), start)
        if not can_start(start):
            continue
        if kind in _END_STRINGS:
            if start > previous_stop and (stop == length or _is_enclosing_pair(text[start - 1], text[stop])):
                offset = previous_stop = stop
                continue
            end_string = None if kind in exhausted else _END_STRINGS[kind].search(normalized, stop)
            if not end_string:
                exhausted.add(kind)
            if end_string and end_string.start() > stop:
                start, stop = extend_left(_ROLE, start) if kind == "`" else start, end_string.end()
            else:
                kind = UNCLOSED
        yield Construct(start, stop, kind)
        offset = previous_stop = stop


def get_inline_signature(source_lines: str) -> object:
    """Return the sequence of inline constructs: the kind of each and, except for emphasis, its source."""
    return [
        (kind, None if kind in EMPHASIS_KINDS else source_lines[start:stop])
        for start, stop, kind in scan_inline(source_lines)
    ]


def _normalize_text(text: str) -> str:
    """Replace escaping backslashes with NUL, and punctuation with ASCII of the same class. Offsets do not change."""
    return _NON_ASCII_SYMBOL.sub(_get_ascii_punctuation, _ESCAPE.sub("\0\\1", text))


def _get_ascii_punctuation(symbol: re.Match[str]) -> str:
    # The low quotation marks have category Ps, but close a quotation in some languages.
    return '"' if symbol[0] in "‚„" else _ASCII_BY_CATEGORY.get(unicodedata.category(symbol[0]), symbol[0])


def _is_enclosing_pair(before: str, after: str) -> bool:
    """Whether the characters are matching brackets or quotes. A start-string between them is plain text."""
    if before + after == "<>" or any(before in group and after in group for group in _QUOTE_GROUPS):
        return True
    categories = unicodedata.category(before), unicodedata.category(after)
    return categories == ("Ps", "Pe") and 0 < ord(after) - ord(before) <= 2
