"""How a file's text is stored as bytes."""

import codecs
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.formats.model import Format

_BYTE_ORDER_MARKS = {
    "\ufeff".encode(name): name for name in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
}
_HEAD_BYTES = 1 << 14
# By format, the encoding of a file that declares none and is not valid UTF-8. Java's ResourceBundle falls back so.
_FALLBACK_ENCODINGS = {"properties": "iso-8859-1"}


class Encoding(NamedTuple):
    name: str = "utf-8"
    byte_order_mark: bytes = b""
    # Parsers know only LF and CRLF, so lines that end in CR alone are read as ending in LF.
    ends_lines_in_cr: bool = False

    @property
    def is_wide(self) -> bool:
        return self.name.startswith(("utf-16", "utf-32"))

    def encode(self, text: str) -> bytes:
        text = text.replace("\n", "\r") if self.ends_lines_in_cr else text
        return self.byte_order_mark + text.encode(self.name, "surrogateescape")


def is_binary(head: bytes) -> bool:
    return b"\0" in head and not head.startswith(tuple(_BYTE_ORDER_MARKS))


def _detect_encoding(data: bytes, format: Format) -> str:
    if format.name in _FALLBACK_ENCODINGS:
        try:
            data.decode()
        except UnicodeDecodeError:
            return _FALLBACK_ENCODINGS[format.name]
    return "utf-8"


def decode(data: bytes, format: Format, name: str) -> tuple[str, Encoding]:
    """By the byte order mark, or as the file declares, or else as UTF-8. Bytes that are no text are carried along."""
    mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
    codec = (
        _BYTE_ORDER_MARKS.get(mark)
        or format.get_declared_encoding(data[:_HEAD_BYTES])
        or _detect_encoding(data, format)
    )
    try:
        encoding = Encoding(codecs.lookup(codec).name, mark)
        if encoding.is_wide and not mark:  # the declaration could not have been read if it were true
            encoding = Encoding()
        text = data[len(mark) :].decode(encoding.name, "surrogateescape")
        if encoding.name != "utf-8" and encoding.encode(text) != data:
            raise UnicodeError
    except LookupError:
        raise ParanormError(f"{name} declares an unknown encoding, {codec}: save it as UTF-8") from None
    except UnicodeError:
        raise ParanormError(f"{name} would not stay byte for byte as {codec}: save it as UTF-8") from None
    if "\n" not in text and "\r" in text:
        return text.replace("\r", "\n"), encoding._replace(ends_lines_in_cr=True)
    return text, encoding
