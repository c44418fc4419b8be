"""XML as a stream of events with their spans, from expat."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.parsers import expat

from paranorm.formats.model import FormatError
from paranorm.formats.offsets import encode_with_offsets

Kind = Literal["open", "close", "text", "cdata", "comment", "other"]

_CHUNK_BYTES = 1 << 18
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_SPECIAL = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Event(NamedTuple):
    """`name` is an element's name without its prefix, or else the text. An empty element's close has no length."""

    kind: Kind
    name: str
    attributes: dict[str, str]
    start: int
    stop: int


def parse_events(source: str) -> Iterator[Event]:
    """Text comes in pieces, with each reference and line end apart. A document's own entities are not expanded."""
    data, offsets = encode_with_offsets(source)
    parser = expat.ParserCreate("utf-8")
    pending: list[tuple[Kind, str, dict[str, str], int]] = []
    text_kind: Kind = "text"

    def add(kind: Kind, name: str = "", attributes: dict[str, str] | None = None) -> None:
        pending.append((kind, name, attributes or {}, offsets[parser.CurrentByteIndex]))

    def switch_to(kind: Kind) -> None:
        nonlocal text_kind
        text_kind = kind
        add("other")

    parser.StartElementHandler = lambda name, attributes: add("open", name.rpartition(":")[2], attributes)
    parser.EndElementHandler = lambda name: add("close", name.rpartition(":")[2])
    parser.CharacterDataHandler = lambda text: add(text_kind, text)
    parser.CommentHandler = lambda text: add("comment", text)
    parser.StartCdataSectionHandler = lambda: switch_to("cdata")
    parser.EndCdataSectionHandler = lambda: switch_to("text")
    parser.DefaultHandler = lambda text: add("other", text)
    for start in range(0, len(data) + 1, _CHUNK_BYTES):
        try:
            parser.Parse(data[start : start + _CHUNK_BYTES], start + _CHUNK_BYTES > len(data))
        except expat.ExpatError as error:
            cause = f"it is not well-formed XML ({expat.errors.messages[error.code]})"
            raise FormatError(offsets[max(parser.ErrorByteIndex, 0)], cause) from None
        for index in range(len(pending) - 1):
            yield Event(*pending[index], pending[index + 1][3])
        del pending[:-1]
    if pending:
        yield Event(*pending[0], len(source))


def escape_text(text: str) -> str:
    return text.translate(_SPECIAL)


def get_declared_encoding(head: bytes) -> str | None:
    declared = _ENCODING.match(head)
    return declared[1].decode() if declared else None
