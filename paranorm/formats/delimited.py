"""One column of TSV or CSV. The csv module cannot say where a field was or how it was quoted, so patterns do."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from paranorm.errors import ParanormError
from paranorm.files import MAX_LINE_BYTES
from paranorm.formats.model import Format, FormatError, Hints
from paranorm.formats.prose import Part, Prose, Style, decode_parts

_QUOTED = r' *+"[^"]*+(?:""[^"]*+)*+"'
_WHOLLY_QUOTED = re.compile(rf"{_QUOTED}\s*")
_DOUBLED_QUOTE = re.compile('""')
_OPEN_CELL = re.compile(r'"(?<![^\t\n]")(?:[^"\t\n]++|"")*+[\t\n]')


class Dialect:
    """With `quoting`, as in CSV, a field that starts with a quote runs to the closing one, over any line ends.

    Where TSV is only presumed to be unquoted, `presumed_tabs` is the number of tabs in its first row.
    """

    def __init__(self, delimiter: str, *, quoting: bool) -> None:
        self.delimiter, self.quoting = delimiter, quoting
        self.presumed_tabs: int | None = None
        self.mark = re.escape(delimiter)
        self.field = rf'(?:{_QUOTED}|(?! *+"))[^{self.mark}\n]*+' if quoting else rf"[^{self.mark}\n]*+"
        self.record = rf"{self.field}(?:{self.mark}{self.field})*+"

    def splits(self, line: str) -> bool:
        return self.delimiter in ("".join(line.split('"')[::2]) if self.quoting else line)

    def records(self, text: str) -> Iterator[re.Match[str]]:
        return re.finditer(rf"(?!\Z){self.record}(?:\n|\Z)", text)

    def values(self, record: str) -> list[str]:
        return [self.value(field) for field in re.findall(rf"({self.field})(?:{self.mark}|\n|\Z)", record)]

    def value(self, field: str) -> str:
        if self.quoting and '"' in field and _WHOLLY_QUOTED.fullmatch(field):
            return field.strip()[1:-1].replace('""', '"')
        return field.removesuffix("\r")

    def check_presumption(self, text: str, offset: int) -> None:
        """A spreadsheet quotes a cell that holds a tab or a line break. Read as unquoted, its row is ragged."""
        line_stop = 0
        for cell in _OPEN_CELL.finditer(text, offset) if self.presumed_tabs is not None else ():
            if cell.start() >= line_stop:
                start, line_stop = text.rfind("\n", 0, cell.start()) + 1, text.find("\n", cell.start()) + 1 or len(text)
                rows = text[start:line_stop], text[line_stop : text.find("\n", line_stop) + 1 or len(text)]
                if any(row.strip() and row.count("\t") != self.presumed_tabs for row in rows):
                    raise FormatError(
                        start,
                        "a quoted cell seems to span columns or lines: give --format csv if so, or else --format tsv",
                    )

    def whole_records(self, blocks: Iterable[bytes], name: str) -> Iterator[bytes]:
        """Cut blocks of whole lines again, so that none ends within quotes."""
        records = re.compile(rf"(?:{self.record}(?:\n|\Z))*+".encode())
        unfinished, line = bytearray(), 1
        for block in blocks:
            # An unfinished record stops within quotes, so one quote can stand in for all of it.
            opening = b'"' if unfinished else b""
            whole = records.match(opening + block) if self.quoting and (opening or b'"' in block) else None
            cut = max(whole.end() - len(opening), 0) if whole else len(block)
            if cut:
                done = b"".join((unfinished, block[:cut]))
                yield done
                line += done.count(b"\n")
                unfinished.clear()
            unfinished += block[cut:]
            if len(unfinished) > MAX_LINE_BYTES:
                raise ParanormError(
                    f"{name}, line {line}: a record of over {MAX_LINE_BYTES >> 20} MiB: is a quote not closed?"
                )
        if unfinished:
            raise ParanormError(f"{name}, line {line}: a quote is never closed (for unquoted text, give --format tsv)")


class Column:
    """The column at `index`, from 0. Records that are too short to have it are left alone."""

    def __init__(self, dialect: Dialect, index: int) -> None:
        self._dialect = dialect
        field, mark = dialect.field, dialect.mark
        rest = rf"(?:{mark}{field})*+" if dialect.quoting else r"[^\n]*+"
        self._record = re.compile(rf"(?!\Z)(?:(?:{field}{mark}){{{index}}}({field}){rest}|{dialect.record})(?:\n|\Z)")

    def format(self, offset: int = 0) -> Format:
        """For a source whose records start at `offset`."""
        return Format("csv" if self._dialect.quoting else "tsv", partial(self._read, offset))

    def _read(self, offset: int, source: str, hints: Hints) -> Iterator[Prose]:
        self._dialect.check_presumption(source, offset)
        style = Style(split=self._parts, requote=self._respell)
        value = self._dialect.value if "\r" in source or (self._dialect.quoting and '"' in source) else str
        for record in self._record.finditer(source, offset):
            start, stop = record.span(1)
            if start >= 0:
                yield Prose(value(source[start:stop]), start, stop, style)

    def _parts(self, source: str, start: int, stop: int) -> Iterable[Part]:
        if self._dialect.quoting and _WHOLLY_QUOTED.fullmatch(source, start, stop):
            start, stop = source.index('"', start) + 1, source.rindex('"', start, stop)
            return decode_parts(source, start, stop, _DOUBLED_QUOTE, lambda quotes: '"')
        return [(source[start:stop], start, stop)]

    def _respell(self, piece: str, old: str, new: str) -> str:
        delimiter = self._dialect.delimiter
        if not self._dialect.quoting:
            return new.replace(delimiter, " ") + piece[len(old) :]
        escaped = new.replace('"', '""')
        if _WHOLLY_QUOTED.fullmatch(piece):
            return piece[: piece.index('"') + 1] + escaped + piece[piece.rindex('"') :]
        needs_quotes = any(new.count(mark) != old.count(mark) for mark in (delimiter, '"'))
        return (f'"{escaped}"' if needs_quotes else new) + piece[len(old) :]
