"""Spreadsheets. Each visible sheet is a table."""

from collections.abc import Iterator, Mapping
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from paranorm.corpus.columns import SAMPLE_ROWS, Layout, find_layout
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import Source, SourceError
from paranorm.corpus.tables import as_rows, cell_text, in_lists, laid_out
from paranorm.errors import ParanormError


def read(source: Source, reading: Reading) -> Iterator[Batch]:
    with source.seekable() as stream:
        try:
            book = CalamineWorkbook.from_filelike(stream)
            sheets = {
                sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in book.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet
            }
            visible = {sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
        except CalamineError as error:
            raise SourceError(f"{source.name} is damaged, encrypted, too large or not a workbook ({error})") from None
    layouts = _layouts({name: sheet for name, sheet in sheets.items() if name in visible}, source, reading)
    for name, sheet in sheets.items():
        if name not in layouts and sheet.start is not None:
            reading.skipped["in sheets that were left out"] += sum(1 for _ in sheet.iter_rows())
            reading.notes += [f"left out the hidden sheet {name!r}"] * (name not in visible)
    for name, layout in layouts.items():
        yield from laid_out(map(as_rows, in_lists(_rows(sheets[name]))), layout, reading)


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start is not None:
        margin = [""] * sheet.start[1]  # so that --columns counts from column A
        yield from (margin + [cell_text(value) for value in row] for row in sheet.iter_rows())


def _layouts(sheets: Mapping[str, CalamineSheet], source: Source, reading: Reading) -> dict[str, Layout]:
    """Leave out sheets of notes: those that are no table of text, or have no header where others have."""
    layouts, errors = {}, {}
    for name, sheet in sheets.items():
        try:
            if rows := list(islice(_rows(sheet), SAMPLE_ROWS)):
                layouts[name] = find_layout(rows, source, reading)
        except ParanormError as error:
            errors[name] = error
    if errors and not layouts:
        raise next(iter(errors.values()))
    chosen = {name: layout for name, layout in layouts.items() if layout.start} or layouts
    reading.notes += [f"left out the sheet {name!r}" for name in layouts if name not in chosen]
    reading.notes += [f"left out the sheet {name!r} ({error})" for name, error in errors.items()]
    return chosen
