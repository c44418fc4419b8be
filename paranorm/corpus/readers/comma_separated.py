"""CSV, separated by commas, semicolons, bars or tabs."""

import csv
from collections.abc import Iterable, Iterator

import pyarrow

from paranorm.corpus.limits import MAX_RECORD_BYTES, check_record_size
from paranorm.corpus.lines import head_lines, line_arrays
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import Source
from paranorm.corpus.tables import table_batches
from paranorm.errors import ParanormError
from paranorm.separators import guess_separator


def read(source: Source, reading: Reading) -> Iterator[Batch]:
    options = reading.options
    monolingual = len(options.langs) == 1 and not options.columns
    names = [name for name in options.columns if not name.isdecimal()]
    separator = guess_separator(head_lines(source, options.encoding), names=names, certain=monolingual)
    separator = separator or ("\t" if monolingual else ",")
    rows = quoted_rows(line_arrays(source, options.encoding), separator)
    return table_batches(rows, source, reading, may_be_ragged=separator == "\t")


def quoted_rows(blocks: Iterable[pyarrow.StringArray], separator: str, before: int = 0) -> Iterator[pyarrow.ListArray]:
    """Parse lines with quoted cells. `before` is the number of lines that came earlier in the file."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    lines: list[str] = []
    unfinished = 0
    for block in blocks:
        lines += block.to_pylist()
        parser = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        # Flat, since the garbage collector would spend longer on a list a row than the parser does.
        cells: list[str] = []
        ends, done = [0], 0
        try:
            for row in parser:
                cells += row
                ends.append(len(cells))
                done = parser.line_num
        except csv.Error as error:
            if "end of data" not in str(error):  # else the block ends inside a cell, which the next may finish
                raise ParanormError(_bad_quotes(before + done + 1, str(error))) from None
        before, lines = before + done, lines[done:]
        unfinished = sum(map(len, lines))
        check_record_size(unfinished, f"row, from a quote on line {before + 1:,},")
        if done:
            yield pyarrow.ListArray.from_arrays(pyarrow.array(ends, "int32"), pyarrow.array(cells, "string"))
    if unfinished:
        raise ParanormError(_bad_quotes(before + 1, "a quote is never closed"))


def _bad_quotes(line: int, cause: str) -> str:
    return f"line {line:,} is not valid CSV ({cause}): correct it, or use --format tsv for tab-separated text"
