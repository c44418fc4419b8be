"""Cut the inputs into blocks that can be rewritten apart: some lines, some records, or a whole document."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from paranorm.check.fields import Field, Layout, lay_out
from paranorm.filter.streams.blocks import input_name, opened, read_lines
from paranorm.formats.document import read_whole


class Block(NamedTuple):
    """A part of the input called `name`, in the layout of a field or in a format of that name."""

    data: bytes
    name: str
    layout: Layout | str
    first_line: int = 1
    # Whether another input follows, which a document's last line must not run into.
    end_line: bool = False


def read_inputs(inputs: Sequence[tuple[Path, str]], field: Field | None, *, end_lines: bool) -> Iterator[Block]:
    """`inputs` are paths with their formats, which a field overrules."""
    for place, (path, format) in enumerate(inputs, 1):
        name, end_line = input_name(path), end_lines and place < len(inputs)
        if field or format == "text":
            yield from stream_blocks(read_lines(path, end_line=end_line), name, field)
        else:
            with opened(path) as stream:
                yield Block(read_whole(stream, name), name, format, end_line=end_line)


def stream_blocks(lines: Iterator[bytes], name: str, field: Field | None) -> Iterator[Block]:
    line = 1
    for data, layout in lay_out(lines, name, field) if field else ((data, "text") for data in lines):
        if data:
            yield Block(data, name, layout, line)
            line += data.count(b"\n")
