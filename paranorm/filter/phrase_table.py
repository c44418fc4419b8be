"""Phrase lists that are saved from a spreadsheet: a header names the column to replace and that of the replacement."""

import csv
import re
from io import StringIO
from itertools import islice, product

from paranorm.errors import ParanormError
from paranorm.filter.phrase_list import own_rule
from paranorm.filter.rules import Rule

_MINOR_HEADER = re.compile(
    r"(?:from|source|old|find|search|before|wrong|incorrect|bad|avoid|deprecated|forbidden|variant|wording|original"
    r"|pattern|don'?t use|do not use|instead of)(?: (?:term|text|word|wording|phrase))?"
)
_MAJOR_HEADER = re.compile(
    r"(?:to|target|new|replace(?:ment| with| by)?|after|right|correct(?:ion)?|good|use(?: instead)?|prefer(?:red)?"
    r"|standard|canonical|normalized|suggestion)(?: (?:term|text|word|wording|phrase))?"
)
_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 10
_HEAD_CHARACTERS = 4096


def parse_phrase_table(text: str, name: str) -> list[Rule] | None:
    """Return None if `text` is no table. A .csv or .tsv file with neither a known header nor => is refused."""
    is_table_file = name.lower().endswith((".csv", ".tsv"))
    head = list(islice(StringIO(text[:_HEAD_CHARACTERS]), _MAX_TITLE_ROWS + 1))
    for (line_index, line), delimiter in product(enumerate(head), _DELIMITERS):
        if "=>" in line and not line.startswith("#"):
            return None
        if columns := _find_columns(next(csv.reader([line], delimiter=delimiter), [])):
            return _read_rows(text, name, delimiter, line_index + 1, *columns)
    if is_table_file and text.strip():
        raise ParanormError(
            f"{name} is a table with no header that says which column is replaced: start it with the row from,to "
            "(a list in Solr's format is named .txt, and exported rules need --format compiled)"
        )
    return None


def _find_columns(header: list[str]) -> tuple[int, int] | None:
    labels = [" ".join(cell.lower().replace("_", " ").split()) for cell in header]
    minor, major = (
        [index for index, label in enumerate(labels) if pattern.fullmatch(label)]
        for pattern in (_MINOR_HEADER, _MAJOR_HEADER)
    )
    return (minor[0], major[0]) if len(minor) == len(major) == 1 else None


def _read_rows(text: str, name: str, delimiter: str, header_line: int, *columns: int) -> list[Rule]:
    rules = []
    lines = StringIO(text).readlines()
    width = len(next(csv.reader(lines[header_line - 1 :], delimiter=delimiter)))
    reader = csv.reader(lines[header_line:], delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row] + [""] * width
            minor, major = (cells[index] for index in columns)
            if any(cells[width:]):
                raise ParanormError(
                    f"expected {width} cells, as in the header: quote a cell that contains {delimiter!r}"
                )
            if minor and major:
                rules.append(own_rule(f"line-{header_line + reader.line_num}", minor, major))
            elif (minor or major) and not cells[0].startswith("#"):
                raise ParanormError("expected both a phrase and its replacement")
    except (ParanormError, csv.Error) as error:
        raise ParanormError(f"{name}, line {header_line + reader.line_num}: {error}") from None
    return rules
