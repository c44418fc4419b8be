"""Tab-separated text. Quotes are part of the text, unless a spreadsheet plainly put them there."""

from collections.abc import Iterator
from itertools import chain

import numpy
import pyarrow

from paranorm.corpus.buffers import text_bytes, text_offsets
from paranorm.corpus.lines import line_arrays
from paranorm.corpus.quoting import is_quoted
from paranorm.corpus.readers.comma_separated import quoted_rows
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import Source
from paranorm.corpus.tables import table_batches


def read(source: Source, reading: Reading) -> Iterator[Batch]:
    return table_batches(_rows(source, reading), source, reading, may_be_ragged=True)


def _rows(source: Source, reading: Reading) -> Iterator[pyarrow.ListArray]:
    blocks = line_arrays(source, reading.options.encoding)
    quoted = False if reading.options.format == "tsv" else None
    before = 0
    for lines in blocks:
        if quoted is None:
            quoted = is_quoted(lines)
        if quoted:
            reading.notes.append("read as quoted by a spreadsheet (--format tsv keeps the quotes)")
            yield from quoted_rows(chain([lines], blocks), "\t", before)
        else:
            before += len(lines)
            yield _cells(lines)


def _cells(lines: pyarrow.StringArray) -> pyarrow.ListArray:
    """Cut lines after each tab, without copying them. The tab is trimmed later, with other white space."""
    line_starts = text_offsets(lines)
    is_start = numpy.concatenate([[True], text_bytes(lines) == ord("\t")])
    is_start[line_starts] = True
    starts = numpy.flatnonzero(is_start).astype(numpy.int32)
    cells = pyarrow.StringArray.from_buffers(len(starts) - 1, pyarrow.py_buffer(starts), lines.buffers()[2])
    return pyarrow.ListArray.from_arrays(numpy.searchsorted(starts, line_starts).astype(numpy.int32), cells)
