"""Read the input as blocks of whole lines, each as soon as it has arrived."""

import codecs
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BufferedReader
from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.files import MAX_LINE_BYTES, STANDARD_INPUT

BLOCK_BYTES = 1 << 18

_ARCHIVE_STARTS = (b"\x1f\x8b\x08", b"\xfd7zXZ\0", b"\x28\xb5\x2f\xfd", b"PK\x03\x04", b"BZh91AY&SY")


def read_lines(path: Path, *, end_line: bool = False) -> Iterator[bytes]:
    """With `end_line`, the last line is ended, so that it does not run into the next file."""
    with opened(path) as stream:
        for block in read_blocks(stream, input_name(path)):
            yield block + b"\n" if end_line and not block.endswith(b"\n") else block


def input_name(path: Path) -> str:
    return STANDARD_INPUT if str(path) == "-" else str(path)


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    """- is standard input."""
    is_stdin = str(path) == "-"
    # Not sys.stdin: Python aborts at exit if a thread is still waiting on that.
    with open(sys.stdin.fileno() if is_stdin else path, "rb", closefd=not is_stdin) as stream:
        status = os.fstat(stream.fileno())
        if stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.fstat(sys.stdout.fileno())):
            raise ParanormError(f"{input_name(path)} is also the output: write to another file")
        yield stream


def read_blocks(stream: BufferedIOBase, name: str) -> Iterator[bytes]:
    unfinished = bytearray()
    data = stream.read1(BLOCK_BYTES)
    _check_start(data, name)
    while data:
        cut = data.rfind(b"\n") + 1
        if len(unfinished) + (data.find(b"\n") if cut else len(data)) > MAX_LINE_BYTES:
            raise ParanormError(f"{name} has a line of over {MAX_LINE_BYTES >> 20} MiB: split it into shorter lines")
        if cut:
            yield b"".join((unfinished, memoryview(data)[:cut]))
            unfinished.clear()
        unfinished += data[cut:]
        data = stream.read1(BLOCK_BYTES)
    if unfinished:
        yield bytes(unfinished)


def decode(block: bytes) -> str:
    return block.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _check_start(data: bytes, name: str) -> None:
    """Such input would pass through unchanged, and look as if no rule applied."""
    if data.startswith(_ARCHIVE_STARTS):
        raise ParanormError(f"{name} is compressed: pipe it through zcat or the like first")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and (b"\n\0" in data or b"\0\n" in data):
        raise ParanormError(f"{name} is UTF-16: pipe it through iconv -f utf-16 -t utf-8 first")
