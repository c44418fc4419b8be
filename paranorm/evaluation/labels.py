"""Read a labelled sample back, and give the paper's table 4."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from paranorm.corpus.columns import SAMPLE_ROWS
from paranorm.corpus.tables import cell_text
from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.separators import find_header, guess_separator, places

# Each class, and its full names. Three letters or more of a name will do.
CLASSES = {
    "same": ["same"],
    "dif": ["different", "difference"],
    "sem": ["semantic error", "semantical error"],
    "syn": ["syntactic error", "syntactical error", "syntax error"],
}
_NEEDED = ("label", "original", "normalized")
_COLUMNS = (*_NEEDED, "total_sentences", "changed_sentences")
_Z_95 = 1.959964
_COUNT = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})+|\d{1,15})(?:[.,]00?)?")


@dataclass(frozen=True)
class LabelTable:
    """`total` and `applied` are those of the text that the sample was drawn from. Shares are percentages."""

    total: int | None
    applied: float | None
    labelled: int
    unlabelled: int
    shares: dict[str, float]
    same_interval: tuple[float, float]

    def __str__(self) -> str:
        cells = {
            "Total": "-" if self.total is None else f"{self.total:,}",
            "AR": "-" if self.applied is None else f"{self.applied:.1f}",
            **{name.title() + "." * (name != "same"): f"{share:.1f}" for name, share in self.shares.items()},
        }
        low, high = self.same_interval
        left_out = f" (leaving out {self.unlabelled:,} without a label)" * bool(self.unlabelled)
        labelled = counted(self.labelled, "labelled rewrite")
        summary = f"Same, from {labelled}{left_out}: 95% interval {low:.1f} to {high:.1f}"
        return "\n".join([*("".join(f"{cell:>9}" for cell in row) for row in (cells, cells.values())), summary])


def read_labels(path: Path) -> LabelTable:
    counts: Counter[str] = Counter()
    total = changed = None
    for number, row in _labelled_rows(path):
        name = _class_of(row["label"])
        if name is None:
            raise ParanormError(f"{path}, row {number}: the label {row['label'][:40]!r} is none of {_class_names()}")
        counts[name] += 1
        total = total or _count(row.get("total_sentences", ""))
        changed = changed or _count(row.get("changed_sentences", ""))
    unlabelled = counts.pop("", 0)
    labelled = counts.total()
    if not labelled:
        raise ParanormError(f"{path} has no labels yet: write {_class_names()} in its label column")
    return LabelTable(
        total=total,
        applied=100 * changed / total if total and changed else None,
        labelled=labelled,
        unlabelled=unlabelled,
        shares={name: 100 * counts[name] / labelled for name in CLASSES},
        same_interval=wilson_interval(counts["same"], labelled),
    )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    centre = successes + _Z_95**2 / 2
    margin = _Z_95 * sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    scale = 100 / (trials + _Z_95**2)
    return max(0.0, (centre - margin) * scale), min(100.0, (centre + margin) * scale)


def _class_of(label: str) -> str | None:
    """Empty for no label, and None for an unknown one."""
    typed = " ".join(unicodedata.normalize("NFKC", label).lower().replace(".", " ").split())
    for name, full_names in CLASSES.items():
        if len(typed) >= 3 and any(full_name.startswith(typed) for full_name in full_names):
            return name
    return None if typed else ""


def _class_names() -> str:
    *first, last = CLASSES
    return f"{', '.join(first)} or {last}"


def _count(cell: str) -> int | None:
    """None where a spreadsheet may have rounded it, as in 2.35E+04."""
    found = _COUNT.fullmatch(cell.removeprefix("'"))
    return int(re.sub(r"\D", "", found[1])) if found else None


def _labelled_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Sorting may have moved the header below some rows. Notes and totals have no sentences, and are skipped."""
    try:
        for table in _tables(path):
            headers = [at for at, cells in enumerate(table) if find_header([cells], _NEEDED) is not None]
            if headers:
                columns = {name: found[0] for name in _COLUMNS if (found := places(table[headers[0]], name))}
                for at, cells in enumerate(table):
                    row = {name: "".join(cells[place : place + 1]).strip() for name, place in columns.items()}
                    is_title = at < headers[0] and _class_of(row["label"]) is None
                    if row["original"] and row["normalized"] and at not in headers and not is_title:
                        yield at + 1, row
                return
    except (CalamineError, csv.Error) as error:
        raise ParanormError(f"{path} is damaged, or no sample ({error})") from None
    raise ParanormError(f"{path} has no columns label, original and normalized: write a sample with --sample")


def _tables(path: Path) -> Iterator[list[list[str]]]:
    """Each sheet of a workbook, or the one table of a text."""
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield [list(map(cell_text, row)) for row in rows]
    else:
        # Only the labels and counts are read, and they are the same in every code page.
        text = data.decode(json.detect_encoding(data), "replace")
        separator = guess_separator(re.split(r"[\r\n]+", text)[:SAMPLE_ROWS], names=_NEEDED) or ","
        yield list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
