"""The syntax of gettext's PO files, as gettext reads it, with the span of each string in the file.

polib and Babel give no offsets, and misread valid files: several strings on a line, byte escapes, `#,fuzzy`.
"""

import codecs
import gettext
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from paranorm.errors import ParanormError

Span = tuple[int, int]

_NAMED_ESCAPES = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPING = str.maketrans({character: f"\\{name}" for name, character in _NAMED_ESCAPES.items()})
_BYTE = r"\\(?:[0-7]{1,3}|x[0-9a-fA-F]++)"
_STRING = r'"[^"\\\n]*+(?:\\(?:[ntrabfv"\\0-7]|x[0-9a-fA-F]|\r?\n)[^"\\\n]*+)*+"'
# Each line of an obsolete entry starts with #~.
_GAP = r"\s*+(?:#~(?!\|)\s*+)*+"
_STRINGS = rf"{_STRING}(?:{_GAP}{_STRING})*+"
_COMMENTS = rf"[\s\ufeff]*+(?:(?:#(?!~[ \t]*+msg)[^\r\n]*+|domain\s*+{_STRING})\s*+)*+"
_FORM = rf"{_GAP}msgstr\s*+\[\s*+\d++\s*+\]{_GAP}"
_ENTRY = re.compile(
    rf"(?P<comments>{_COMMENTS})(?P<obsolete>#~[ \t]*+)?(?:msgctxt{_GAP}(?P<msgctxt>{_STRINGS}){_GAP})?"
    rf"msgid{_GAP}(?P<msgid>{_STRINGS}){_GAP}(?:msgstr{_GAP}(?P<msgstr>{_STRINGS})"
    rf"|msgid_plural{_GAP}(?P<msgid_plural>{_STRINGS})(?P<forms>(?:{_FORM}{_STRINGS})++))",
    re.ASCII,
)
_FORMS = re.compile(rf"{_FORM}({_STRINGS})")
_ONE_STRING = re.compile(_STRING)
_ONLY_COMMENTS = re.compile(_COMMENTS, re.ASCII)
_WORDS_AND_STRINGS = re.compile(rf"(?:{_GAP}(?:msg[a-z_]++(?:\[\d++\])?|{_STRING}))*+\s*+")
_PIECE = re.compile(rf"((?:{_BYTE})++)|\\(\r?\n|.)|[^\\]++")
_FLAGS = re.compile(r"(?<![^\r\n])[ \t]*#[,!]([^\r\n]*)")
_CHARSET = re.compile(rb"content-type:[^\n\\]*?charset=(?!charset|utf-?8|(?:us-)?ascii)([\w.:-]+)", re.IGNORECASE)
_COUNTS = range(2, 101)


class PoError(ParanormError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        return f"it is not valid PO at line {self.line:,} ({self.cause})"


@dataclass(slots=True)
class Message:
    context: str | None
    msgid: str
    msgid_plural: str | None
    # The msgstr, or each plural form.
    translations: list[str]
    flags: tuple[str, ...]
    obsolete: bool

    @property
    def fuzzy(self) -> bool:
        return "fuzzy" in self.flags

    @property
    def is_header(self) -> bool:
        return not self.msgid and self.context is None and not self.obsolete


@dataclass(slots=True)
class Entry(Message):
    """A message in a file. It starts where the one before ends, so it takes in its comments."""

    _match: re.Match[str]

    @property
    def start(self) -> int:
        return self._match.start()

    @property
    def end(self) -> int:
        return self._match.end()

    @property
    def comments(self) -> str:
        return self._match["comments"]

    @property
    def spans(self) -> dict[str, Span]:
        """For msgid, msgstr, msgstr[0] and the others: from the first opening quote to past the last closing one."""
        match = self._match
        spans = {name: match.span(name) for name in ("msgctxt", "msgid", "msgid_plural", "msgstr") if match[name]}
        forms = _FORMS.finditer(match.string, *match.span("forms")) if match["forms"] else ()
        return spans | {f"msgstr[{index}]": form.span(1) for index, form in enumerate(forms)}


def find_charset(head: bytes) -> str | None:
    """The encoding that the start of a file declares, unless that is UTF-8 or a part of it."""
    declared = _CHARSET.search(re.sub(rb'"\s*"', b"", head))
    return declared[1].decode() if declared and not head.startswith(codecs.BOM_UTF8) else None


def parse_entries(text: str, encoding: str = "utf-8", msgids: Container[str] | None = None) -> Iterator[Entry]:
    """Every entry, the header and obsolete ones too. `encoding` is the file's, in which escapes may spell bytes.

    With `msgids`, only those entries and the header are yielded.
    """
    offset = 0
    while match := _ENTRY.match(text, offset):
        comments, obsolete, context, msgid, msgstr, plural, forms = match.groups()
        offset = match.end()
        try:
            msgid = _decode_field(msgid, encoding)
            if msgid and msgids is not None and msgid not in msgids:
                continue
            entry = Entry(
                context and _decode_field(context, encoding),
                msgid,
                plural and _decode_field(plural, encoding),
                [_decode_field(msgstr, encoding)]
                if msgstr
                else [_decode_field(form, encoding) for form in _FORMS.findall(forms)],
                _parse_flags(comments) if "#," in comments or "#!" in comments else (),
                bool(obsolete),
                match,
            )
        except UnicodeError:
            raise PoError(
                _get_line_number(text, match.start("msgid")), f"its escapes spell no {encoding} text"
            ) from None
        yield entry
    offset = _skip_pattern(_ONLY_COMMENTS, text, offset)
    if offset < len(text):
        stop = _skip_pattern(_WORDS_AND_STRINGS, text, offset)
        if text.startswith('"', stop):
            raise PoError(_get_line_number(text, stop), "a string is not closed, or has an unknown escape")
        raise PoError(_get_line_number(text, offset), "an entry needs a msgid and then a msgstr")


def split_field(text: str, span: Span, encoding: str = "utf-8") -> Iterator[tuple[int, int, str]]:
    """Where each run of plain text and each escape of a field is, and what it stands for."""
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    for string in _ONE_STRING.finditer(text, *span):
        for piece in _PIECE.finditer(text, string.start() + 1, string.end() - 1):
            yield *piece.span(), decoder.decode(_decode_byte_escapes(piece[1])) if piece[1] else _decode_piece(piece)


def escape_text(text: str) -> str:
    return text.translate(_ESCAPING)


def quote_text(text: str) -> str:
    return f'"{escape_text(text)}"'


def build_fuzzy_edit(text: str, entry: Entry) -> tuple[int, int, str]:
    """The start, the end and the replacement of the edit that flags an entry as fuzzy."""
    stop = entry._match.end("comments")
    if entry.fuzzy:
        return stop, stop, ""
    if flags := _FLAGS.search(text, entry.start, stop):
        return flags.start(1), flags.start(1), " fuzzy,"
    line_end = "\r\n" if "\r\n" in text[entry.start : entry.end] else "\n"
    # Flags stand before the previous msgid.
    previous = re.compile(r"^#\|", re.MULTILINE).search(text, entry.start, stop)
    offset = previous.start() if previous else stop
    return offset, offset, f"#, fuzzy{line_end}"


def parse_header(text: str) -> dict[str, str]:
    """Return the fields of a header entry's msgstr, by their names in lower case."""
    lines = (line.partition(":") for line in text.split("\n"))
    return {name.strip().lower(): value.strip() for name, colon, value in lines if colon}


def find_main_forms(header: Mapping[str, str]) -> tuple[int | None, int]:
    """Return the index of the form for 1, if the language has its own, and of the form that most other numbers take."""
    return _evaluate_plural_rule(header.get("plural-forms", ""))


@lru_cache(maxsize=64)
def _evaluate_plural_rule(rule: str) -> tuple[int | None, int]:
    expression = re.search(r"\bplural\s*=([^;]*)", rule)
    try:
        form_of = gettext.c2py(expression[1] if expression else "")
        singular, ((plural, _),) = form_of(1), Counter(map(form_of, _COUNTS)).most_common(1)
    except ValueError, ZeroDivisionError:
        return 0, 1  # what gettext assumes
    return None if singular == plural else singular, plural


def _decode_field(strings: str, encoding: str) -> str:
    if "\\" not in strings and strings.count('"') == 2:
        return strings[1:-1]
    if "\\" not in strings:
        return "".join(strings.split('"')[1::2])
    pieces = [piece for string in _ONE_STRING.findall(strings) for piece in _PIECE.finditer(string[1:-1])]
    if not any(piece[1] for piece in pieces):
        return "".join(map(_decode_piece, pieces))
    raw = (_decode_byte_escapes(piece[1]) if piece[1] else _decode_piece(piece).encode(encoding) for piece in pieces)
    return b"".join(raw).decode(encoding)


def _decode_piece(piece: re.Match[str]) -> str:
    """A backslash before a line end stands for nothing."""
    return _NAMED_ESCAPES.get(piece[2], "") if piece[2] else piece[0]


def _decode_byte_escapes(escapes: str) -> bytes:
    return bytes((int(code[1:], 16) if code[0] == "x" else int(code, 8)) % 256 for code in escapes.split("\\")[1:])


def _parse_flags(comments: str) -> tuple[str, ...]:
    return tuple(" ".join(_FLAGS.findall(comments.lstrip("\ufeff"))).replace(",", " ").split())


def _skip_pattern(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset


def _get_line_number(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
