"""Read text in large blocks of whole lines, as UTF-8."""

import codecs
import json
import re
from collections.abc import Iterator

import numpy
import pyarrow
import pyarrow.compute as pc

from paranorm.corpus.limits import check_record_size
from paranorm.corpus.sources import HEAD_BYTES, Source
from paranorm.errors import ParanormError

BLOCK_BYTES = 2**21
# Stands for a byte that could not be decoded. A noncharacter, so no real text has it.
DAMAGE = "\uffff"
_HEAD_LINES = 200
_BAD_BYTE = re.compile("[\udc80-\udcff]")


def head_text(source: Source, encoding: str | None) -> str:
    """The first lines, for telling the format and layout."""
    return source.head.decode(_codec(source, encoding), "replace").removeprefix("\ufeff")


def head_lines(source: Source, encoding: str | None) -> list[str]:
    """The first lines that are not blank, without their line ends."""
    lines = re.split(r"[\r\n]+", head_text(source, encoding), maxsplit=_HEAD_LINES)
    whole = len(lines) == 1 or (len(lines) <= _HEAD_LINES and len(source.head) < HEAD_BYTES)
    return [line for line in (lines if whole else lines[:-1]) if line.strip()]


def line_arrays(source: Source, encoding: str | None) -> Iterator[pyarrow.StringArray]:
    """Yield arrays of lines, each line with its line end."""
    head = head_text(source, encoding)
    # Elsewhere a lone CR must not end a line, or aligned files would slip.
    end = b"\r" if "\r" in head and "\n" not in head else b"\n"
    count = 0
    for block in _whole_lines(utf8_chunks(source, encoding, BLOCK_BYTES), end):
        starts = numpy.flatnonzero(numpy.frombuffer(block, numpy.uint8) == ord(end)) + 1
        offsets = numpy.concatenate([[0], starts], dtype=numpy.int32)
        lines = pyarrow.StringArray.from_buffers(len(starts), pyarrow.py_buffer(offsets), pyarrow.py_buffer(block))
        try:
            lines.validate(full=True)
        except pyarrow.ArrowInvalid:
            lines = _without_invalid(lines, count, _codec(source, encoding) if encoding else None)
        count += len(lines)
        yield lines


def paragraph_arrays(source: Source, encoding: str | None) -> Iterator[pyarrow.StringArray]:
    """Yield lines without their ends, for formats that put a blank line between records. Each array ends with one."""
    rest = pyarrow.array([], "string")
    for block in line_arrays(source, encoding):
        lines = pyarrow.concat_arrays([rest, pc.ascii_rtrim_whitespace(block)])
        blanks = numpy.flatnonzero(pc.binary_length(lines).to_numpy() == 0)
        cut = blanks[-1] + 1 if len(blanks) else 0
        rest = lines[cut:]
        check_record_size(rest.nbytes, "record, up to a blank line,")
        if cut:
            yield lines[:cut]
    if len(rest):
        yield pyarrow.concat_arrays([rest, pyarrow.array([""])])


def _without_invalid(lines: pyarrow.StringArray, before: int, named_codec: str | None) -> pyarrow.StringArray:
    """Where the user vouched for UTF-8, mark the bad bytes so that their rows are skipped. Otherwise refuse."""
    texts = [line.decode(errors="surrogateescape") for line in lines.view(pyarrow.binary()).to_pylist()]
    if named_codec:
        return pyarrow.array([_BAD_BYTE.sub(DAMAGE, text) for text in texts])
    number = next(number for number, text in enumerate(texts, before + 1) if _BAD_BYTE.search(text))
    raise ParanormError(
        f"line {number:,} is not UTF-8: name the encoding with --encoding, such as cp1252 or cp932 (Shift-JIS), "
        "or skip damaged lines with --encoding utf-8"
    )


def _codec(source: Source, encoding: str | None) -> str:
    return codec_name(encoding or json.detect_encoding(source.head))


def codec_name(name: str) -> str:
    try:
        "a".encode(name)  # also refuses codecs that are not for text, such as zlib
    except LookupError, ValueError:
        raise ParanormError(f"{name!r} is not an encoding, such as utf-8, cp1252 or cp932") from None
    return codecs.lookup(name).name.removesuffix("-sig")


def utf8_chunks(source: Source, encoding: str | None, size: int) -> Iterator[bytes]:
    codec = _codec(source, encoding)
    chunks = source.chunks(size)
    if codec != "utf-8":
        chunks = map(str.encode, codecs.iterdecode(chunks, codec))
    try:
        yield next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        yield from chunks
    except UnicodeError as error:
        raise ParanormError(f"the text is not {codec} ({error}): name the encoding with --encoding") from None


def _whole_lines(chunks: Iterator[bytes], end: bytes) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        cut = chunk.rfind(end) + 1
        check_record_size(len(rest) + (chunk.find(end) if cut else len(chunk)))
        if cut:
            yield b"".join([rest, memoryview(chunk)[:cut]])
            rest = b""
        rest += chunk[cut:]
    if rest:
        yield rest + end
