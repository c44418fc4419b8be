"""Tell how the cells of a text table are separated, and which row names its columns.

The csv module cuts the rows. Its Sniffer takes the apostrophes and commas of sentences for quotes and separators, so
the choice among separators is made here, by rules for prose.
"""

import csv
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice

# Where two fit equally, the earlier wins: it is the rarer in sentences.
SEPARATORS = "\t;,|"
MAX_ROWS_ABOVE_HEADER = 10
_SAMPLE_CHARACTERS = 2**16


def guess_separator(
    lines: Sequence[str], *, among: str = SEPARATORS, names: Collection[str] = (), certain: bool = False
) -> str | None:
    """The separator that puts `names` in a header, or else the one that cuts the most rows to one width.

    `lines` are the first few, without their ends. With `certain`, only one that prose would not explain is given.
    """
    scores = {}
    for separator in among:
        rows = _rows(lines, separator)
        if names and (at := find_header(rows, names)) is not None and len(rows[at]) > 1:
            return separator
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths:
            evenness = max(widths.values()) / len(rows)
            later_cells = [cell for row in rows for cell in row[1:]]
            # In a sentence, a space follows the comma.
            prose = sum(cell[:1] == " " for cell in later_cells) / len(later_cells) * (separator in ",;")
            if not certain or (evenness >= 0.6 and prose < 0.5):
                scores[separator] = evenness - prose / 2
    return max(scores, key=scores.__getitem__, default=None)


def top_rows(rows: Iterable[Sequence[str]]) -> list[tuple[int, Sequence[str]]]:
    """The rows that may be the header, each with its index. Empty rows do not count."""
    filled = ((at, row) for at, row in enumerate(rows) if any(map(str.strip, row)))
    return list(islice(filled, MAX_ROWS_ABOVE_HEADER + 1))


def find_header(rows: Iterable[Sequence[str]], names: Collection[str]) -> int | None:
    """The index of the first row near the top that has all the names."""
    return next((at for at, row in top_rows(rows) if all(places(row, name) for name in names)), None)


def places(row: Sequence[str], name: str) -> list[int]:
    """The cells that are the name: exactly, or else but for case, quotes, and spaces or underscores."""
    exact = [at for at, cell in enumerate(row) if cell == name]
    return exact or [at for at, cell in enumerate(row) if _loosely(cell) == _loosely(name)]


def _loosely(name: str) -> list[str]:
    return name.strip().strip('"').casefold().replace("_", " ").split()


def _rows(lines: Sequence[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    cut_short = (line[:_SAMPLE_CHARACTERS].replace("\r", " ") + "\n" for line in lines)
    with suppress(csv.Error):  # a quote that never closes has made one huge cell: the rows before it will do
        rows.extend(csv.reader(cut_short, delimiter=separator))
    return rows
