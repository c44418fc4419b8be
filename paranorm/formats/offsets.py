"""Convert between the ways to name a place in a text."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

_UNDECODED = re.compile("[\ud800-\udfff]")
_STARTS_CHARACTER = bytes(not 0x80 <= byte < 0xC0 for byte in range(256))


def encode_with_offsets(source: str) -> tuple[bytes, Sequence[int]]:
    """The source for a parser that counts bytes, and the character offset of each byte offset."""
    if source.isascii():
        return source.encode(), range(len(source) + 1)
    data = _UNDECODED.sub("ÿ", source).encode()
    return data, array("I", accumulate(data.translate(_STARTS_CHARACTER), initial=0))


class LineIndex:
    def __init__(self, source: str, first_line: int = 1) -> None:
        self.starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self._first_line = first_line

    def get_position(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        index = bisect_right(self.starts, offset) - 1
        return index + self._first_line, offset - self.starts[index] + 1


def align_spans(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[bool, slice, slice]]:
    """Yield the corresponding spans of `old` and `new`, and whether they are equal."""
    from rapidfuzz.distance import Levenshtein

    for span in Levenshtein.opcodes(old, new, score_hint=32):
        yield span.tag == "equal", slice(span.src_start, span.src_end), slice(span.dest_start, span.dest_end)
