"""Rows as aligned text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

_MEASURED_ROWS = 2000
_WIDEST_COLUMN = 80
# Corpus text must neither break a row nor send the terminal commands.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def table_lines(header: Sequence[str], rows: Iterable[Sequence[str]], numeric: Sequence[bool]) -> Iterator[str]:
    """Streams: the first rows set the widths, and a longer cell pushes its neighbours aside. Nothing is cut."""
    from rich.cells import cell_len

    def width_of(cell: str) -> int:
        return len(cell) if cell.isascii() else cell_len(cell)

    shown = ([cell if cell.isprintable() else escaped(cell) for cell in row] for row in chain([header], rows))
    first = list(islice(shown, _MEASURED_ROWS))
    widths = [min(max(map(width_of, column)), _WIDEST_COLUMN) for column in zip(*first, strict=True)]
    first.insert(1, ["-" * width for width in widths])
    for row in chain(first, shown):
        cells = []
        for cell, width, right in zip(row, widths, numeric, strict=True):
            padding = " " * (width - width_of(cell))
            cells.append(padding + cell if right else cell + padding)
        yield "  ".join(cells).rstrip(" ") + "\n"


def format_records(records: Sequence[Mapping[str, object]]) -> str:
    """A small table for people: thousands separated, fractions to two places, lists joined by commas."""
    if not records:
        return ""
    numeric = [any(isinstance(record[name], int | float) for record in records) for name in records[0]]
    rows = ([_readable(value) for value in record.values()] for record in records)
    return "".join(table_lines([name.replace("_", " ") for name in records[0]], rows, numeric))


def _readable(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"
    return "" if value is None else str(value)


def escaped(cell: str) -> str:
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), cell)
