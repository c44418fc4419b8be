"""Work out from --field and the start of an input how its records are laid out."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.filter.streams.blocks import decode, encode
from paranorm.formats.delimited import Column, Dialect
from paranorm.formats.document import Document
from paranorm.formats.json_lines import JsonKey
from paranorm.formats.registry import RECORD_SUFFIXES
from paranorm.separators import MAX_ROWS_ABOVE_HEADER, SEPARATORS, guess_separator, places

MAX_COLUMN = 100_000
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')

# A header row, and whatever stands above it, has none.
Layout = Column | JsonKey | None
_Part = tuple[bytes, Layout]


class Field(NamedTuple):
    """`name` is a column's name, its number from 1, or a JSON key. What is None is told from the input."""

    name: str
    format: str | None = None
    delimiter: str | None = None
    header: bool = False

    @property
    def number(self) -> int | None:
        return int(self.name) if self.name.isascii() and self.name.isdigit() and len(self.name) < 10 else None


def with_field(document: Document, field: Field) -> Document:
    """A file that has been read whole, in the format of its field."""
    offset = 0
    for data, layout in lay_out(iter([encode(document.source)]), document.name, field):
        if layout and data.strip():
            document = Document(document.source, layout.format(offset), document.name, document.encoding)
            if next(document.read_prose(None), None) is None:
                raise missing_field(document.name)
            return document
        offset += len(decode(data))
    return Document("", "text", document.name)


def missing_field(name: str) -> ParanormError:
    return ParanormError(f"no record of {name} has text in that field: check --field and --format")


def lay_out(blocks: Iterator[bytes], name: str, field: Field) -> Iterator[_Part]:
    """Blocks of whole records, each with its layout."""
    head: list[bytes] = []
    lines = _leading_lines(blocks, head)
    first = next(lines, "")
    if "\r" in first.strip() and b"\n" not in head[-1]:
        raise ParanormError(f"{name} ends its lines with CR alone: pipe it through tr '\\r' '\\n' first")
    kind = field.format or RECORD_SUFFIXES.get(PurePath(name).suffix.lower())
    if not first:
        yield b"".join(head), None
    elif kind == "jsonl" or (not kind and not field.delimiter and _JSON_OBJECT.match(first)):
        key = JsonKey(field.name)
        yield from ((block, key) for block in chain(head, blocks))
    else:
        dialect, first_row = _dialect(chain([first], lines), name, field, kind)
        if dialect.delimiter == "\t" and not dialect.quoting and not field.format:
            dialect.presumed_tabs = first_row.count("\t")
        bom = codecs.BOM_UTF8 if head[0].startswith(codecs.BOM_UTF8) else b""
        head[0] = head[0].removeprefix(bom)
        yield bom, None
        yield from _table_parts(dialect.whole_records(chain(head, blocks), name), name, field, dialect)


def _leading_lines(blocks: Iterator[bytes], head: list[bytes]) -> Iterator[str]:
    """The lines that are not blank. Only as many blocks are read as are needed, and `head` keeps them."""
    for block in blocks:
        head.append(block)
        yield from filter(str.strip, decode(block).removeprefix("\ufeff").split("\n"))


def _dialect(lines: Iterator[str], name: str, field: Field, kind: str | None) -> tuple[Dialect, str]:
    """The dialect, and the line that showed it."""
    delimiter = "\t" if field.delimiter in ("\\t", "tab") else field.delimiter
    if delimiter and (len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n '):
        raise ParanormError(f"the delimiter is one ASCII character, such as ; or tab, not {delimiter!r}")
    marks = delimiter or ("\t" if kind == "tsv" else SEPARATORS)
    dialects = {mark: Dialect(mark, quoting=kind == "csv" or (kind is None and mark != "\t")) for mark in marks}
    single_column = dialects[marks if len(marks) == 1 else ","]
    top = []
    for line in islice(lines, MAX_ROWS_ABOVE_HEADER + 1):
        top.append(line.strip())
        if field.number is None:
            dialect = dialects.get(guess_separator([line], among=marks, names=[field.name]) or "", single_column)
            if places(dialect.values(line), field.name):
                return dialect, line
        elif mark := _separator([mark for mark in marks if dialects[mark].splits(line)], line, name):
            return dialects[mark], line
        elif len(marks) == 1 or field.number == 1:
            return single_column, line
    if field.number is not None:
        return single_column, top[0]
    raise ParanormError(
        f"{name} has no column named {field.name!r}: its first row is {top[0][:200]!r}. "
        "Give --field a name from the header row, or a number"
    )


def _separator(splitting: list[str], line: str, name: str) -> str | None:
    """A stream is answered line by line, so one row must tell. Between equally likely marks, none is guessed."""
    if len(splitting) < 2 or splitting[0] == "\t":
        return next(iter(splitting), None)
    certain = [mark for mark in splitting if guess_separator([line], among=mark, certain=True)]
    if len(certain) != 1:
        found = " and ".join(splitting)
        raise ParanormError(f"the first row of {name} has {found}: say which separates columns with --delimiter")
    return certain[0]


def _table_parts(blocks: Iterator[bytes], name: str, field: Field, dialect: Dialect) -> Iterator[_Part]:
    if field.number is not None and not 1 <= field.number <= MAX_COLUMN:
        raise ParanormError(f"columns are numbered from 1 to {MAX_COLUMN:,}, not {field.name}")
    column = Column(dialect, field.number - 1) if field.number and not field.header else None
    for block in blocks:
        if column is None:
            text = decode(block)
            index, stop = _find_header(dialect.records(text), name, field, dialect)
            yield encode(text[:stop]), None
            if index is None:
                continue
            column, block = Column(dialect, index), encode(text[stop:])
        yield block, column
    if column is None:
        raise ParanormError(f"{name} has no header row with a column {field.name!r}")


def _find_header(records: Iterable[re.Match[str]], name: str, field: Field, dialect: Dialect) -> tuple[int | None, int]:
    """The column's index, if the header is among these records, and where the data starts."""
    stop = 0
    for record in records:
        stop = record.end()
        if field.number and record[0].strip():
            return field.number - 1, stop
        found = places(dialect.values(record[0]), field.name)
        if len(found) > 1:
            raise ParanormError(f"{name} has {len(found)} columns named {field.name!r}: give --field a number")
        if found:
            return found[0], stop
    return None, stop
