"""Lines of the form source ||| target, as word aligners take them."""

from collections.abc import Iterator

import pyarrow.compute as pc

from paranorm.corpus.lines import line_arrays
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import Source
from paranorm.corpus.tables import table_batches


def read(source: Source, reading: Reading) -> Iterator[Batch]:
    rows = (pc.split_pattern(lines, "|||") for lines in line_arrays(source, reading.options.encoding))
    return table_batches(rows, source, reading, may_be_ragged=True)
