"""Turn rows of cells into batches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy
import pyarrow

from paranorm.corpus.columns import SAMPLE_ROWS, Layout, Width, find_layout
from paranorm.corpus.reading import Batch, Reading, batch_of
from paranorm.corpus.sources import Source


def table_batches(
    blocks: Iterator[pyarrow.ListArray], source: Source, reading: Reading, *, may_be_ragged: bool = False
) -> Iterator[Batch]:
    first: list[pyarrow.ListArray] = []
    sample: list[list[str]] = []
    while len(sample) < SAMPLE_ROWS and (block := next(blocks, None)) is not None:
        first.append(block)
        sample += block[: SAMPLE_ROWS - len(sample)].to_pylist()
    if first:
        layout = find_layout(sample, source, reading, may_be_ragged=may_be_ragged)
        yield from laid_out(chain(first, blocks), layout, reading)


def laid_out(blocks: Iterable[pyarrow.ListArray], layout: Layout, reading: Reading) -> Iterator[Batch]:
    reading.skipped["above the header"] += max(0, layout.start - 1)
    start = layout.start
    for block in blocks:
        rows, start = _of_even_width(block[start:], layout.width, reading), max(0, start - len(block))
        if len(rows):
            yield batch_of({lang: column(rows, at) for lang, at in layout.columns.items()})


def _of_even_width(rows: pyarrow.ListArray, width: Width, reading: Reading) -> pyarrow.ListArray:
    longer = numpy.flatnonzero(numpy.diff(rows.offsets.to_numpy()) > width.cells)
    if not len(longer):
        return rows
    keep = numpy.ones(len(rows), bool)
    keep[longer] = [not width.is_exceeded(row) for row in rows.take(longer).to_pylist()]
    reading.skipped["with more columns than the rest"] += len(rows) - int(keep.sum())
    return rows.filter(keep)


def column(rows: pyarrow.ListArray, at: int) -> pyarrow.StringArray:
    """Cell `at` of each row, or null where the row is too short."""
    offsets = rows.offsets.to_numpy()
    places = offsets[:-1] + at
    absent = places >= offsets[1:]
    return rows.values.take(pyarrow.array(places, mask=absent if absent.any() else None))


def as_rows(rows: Sequence[Sequence[str]]) -> pyarrow.ListArray:
    return pyarrow.array(rows, pyarrow.list_(pyarrow.string()))


def in_lists[Item](items: Iterable[Item], size: int = 2000) -> Iterator[list[Item]]:
    remaining = iter(items)
    while some := list(islice(remaining, size)):
        yield some


def cell_text(value: object) -> str:
    """A typed cell as it is shown: 12 and not 12.0."""
    if value is None or isinstance(value, list | dict):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
