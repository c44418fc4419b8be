"""Compiled gettext catalogs. Python's gettext module would lose the msgid_plural, and every message with a <PRIu64>."""

import struct
from collections.abc import Iterator

from paranorm.corpus.limits import MAX_COMPILED_CATALOG_BYTES
from paranorm.corpus.lines import DAMAGE, codec_name
from paranorm.corpus.readers.bilingual import build_catalog_rows, build_hints
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import Source, SourceError
from paranorm.corpus.unit_rows import build_batches
from paranorm.errors import ParanormError
from paranorm.formats import po_syntax as po
from paranorm.formats.po import build_units

_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}
_LAST_SEGMENT = 2**32 - 1


def read(source: Source, reading: Reading) -> Iterator[Batch]:
    with source.open() as stream:
        data = stream.read(MAX_COMPILED_CATALOG_BYTES + 1)
    try:
        pairs = _Tables(data).pairs()
    except struct.error, LookupError:
        raise SourceError(f"{source.name} is truncated, damaged or not a compiled gettext catalog") from None
    named = reading.options.encoding
    codec = codec_name(named or po.find_charset(next((text for key, text in pairs if not key), b"")) or "utf-8")
    try:
        messages = [_message(_decoded(key, codec, named), _decoded(text, codec, named)) for key, text in pairs]
    except UnicodeError:
        raise ParanormError(f"the text is not {codec}: name the encoding with --encoding") from None
    return build_batches(build_catalog_rows(build_units(messages, build_hints(source, codec)), reading, "po"), reading)


def _decoded(text: bytes, codec: str, named: str | None) -> str:
    return text.decode(codec, "replace").replace("\ufffd", DAMAGE) if named and codec == "utf-8" else text.decode(codec)


def _message(key: str, translations: str) -> po.Message:
    context, has_context, msgids = key.rpartition("\4")
    msgid, has_plural, plural = msgids.partition("\0")
    return po.Message(
        context if has_context else None, msgid, plural if has_plural else None, translations.split("\0"), (), False
    )


class _Tables:
    """The layout is that of gmo.h in GNU gettext."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._order = _BYTE_ORDERS[data[:4]]
        self._room = MAX_COMPILED_CATALOG_BYTES
        self._spend(0 if len(data) <= self._room else len(data))

    def pairs(self) -> list[tuple[bytes, bytes]]:
        revision, count, keys, translations = self._numbers(4, 4)
        pairs = list(zip(self._strings(keys, count), self._strings(translations, count), strict=True))
        if revision & 0xFFFF:  # messages that depend on the system have tables of their own
            segment_count, segments, count, *tables = self._numbers(28, 5)
            names = [name.rstrip(b"\0") for name in self._strings(segments, segment_count)]
            spelled = [name if name == b"I" else b"<%b>" % name for name in names]
            sides = ([self._joined(at, spelled) for at in self._numbers(table, count)] for table in tables)
            pairs += zip(*sides, strict=True)
        return pairs

    def _numbers(self, at: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f"{self._order}{count}I", self._data, at)

    def _strings(self, table: int, count: int) -> list[bytes]:
        numbers = self._numbers(table, 2 * count)
        return list(map(self._string, numbers[1::2], numbers[::2], strict=True))

    def _string(self, start: int, size: int) -> bytes:
        if start + size > len(self._data):
            raise IndexError(start)
        self._spend(size)
        return self._data[start : start + size]

    def _joined(self, at: int, segments: list[bytes]) -> bytes:
        (start,), parts = self._numbers(at, 1), []
        while True:
            size, segment = self._numbers(at + 4, 2)
            parts.append(self._string(start, size))
            if segment == _LAST_SEGMENT:
                return b"".join(parts).removesuffix(b"\0")
            parts.append(segments[segment])
            self._spend(len(segments[segment]))
            start, at = start + size, at + 8

    def _spend(self, size: int) -> None:
        """Strings may overlap, so a small file could spell any amount of text."""
        self._room -= size
        if self._room < 0:
            raise ParanormError(f"it holds over {MAX_COMPILED_CATALOG_BYTES >> 20} MB: load it as PO")
