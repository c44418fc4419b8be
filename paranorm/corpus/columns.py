"""Decide, from the first rows of a table, which column holds which language."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse, islice

from paranorm.corpus.file_names import pair_in_name, split_language
from paranorm.corpus.headers import NUMBER, SOURCE, TARGET, TEXT, Row, header_index, header_language
from paranorm.corpus.reading import Reading
from paranorm.corpus.sources import NoCorpusError, Source
from paranorm.counts import counted
from paranorm.separators import places
from paranorm.text.codes import matching

SAMPLE_ROWS = 200

_COLUMNS = 1000
_KEY = re.compile(r"(?=.*(?:\d|_|\w[./]\w))[!-~]+")
# Indonesian and Norwegian, but far more often a row's number.
_ALSO_NUMBERS = ("id", "no")


@dataclass(frozen=True)
class Width:
    """How many cells the rows of a table have, with and without empty ones at the end."""

    cells: int
    filled: int

    def is_exceeded(self, row: Row) -> bool:
        """Then a stray separator has cut one of the row's texts in two, and the rest is in the wrong columns."""
        return len(row) > self.cells and _filled_width(row) > self.filled


@dataclass(frozen=True)
class Layout:
    columns: dict[str, int]
    # How many rows, the header and what is above it, come before the text.
    start: int
    width: Width


def find_layout(
    rows: Sequence[Row], source: Source, reading: Reading, header: Row | None = None, *, may_be_ragged: bool = False
) -> Layout:
    """`header` is for formats that name their columns. In others it is looked for among `rows`.

    `may_be_ragged` is for separators that sentences seldom hold, so that many longer rows show an optional column.
    """
    rows = [[cell.strip() for cell in row[:_COLUMNS]] for row in rows]
    start = 0
    if header is None and (at := header_index(rows, reading.options, pair_in_name(source))) is not None:
        header, start = rows[at], at + 1
    header = [name.strip().casefold() for name in header or []]
    width = _usual_width(rows[start:], header, reading, may_be_ragged)
    text = [row for row in rows[start:] if not width.is_exceeded(row)]
    cells = [[row[at] for row in text if at < len(row) and row[at]] for at in range(max(map(len, [header, *text])))]
    return Layout(_columns(header, cells, source, reading), start, width)


def _usual_width(rows: Sequence[Row], header: Row, reading: Reading, may_be_ragged: bool) -> Width:
    options = reading.options
    numbers = [int(column) for column in options.columns if column.isdecimal()]
    # Without a header, --langs may be naming columns that most rows leave out.
    langs = len(options.langs) or 2
    least = max([min(langs, 2) if header or reading.in_folder else langs, *numbers])

    def usual(widths: Sequence[int]) -> int:
        counts = Counter(width for width in widths if width >= least)
        common = [width for width, count in counts.items() if may_be_ragged and count >= max(10, len(rows) / 5)]
        return max([max(counts, key=lambda width: (counts[width], -width), default=least), *common])

    cells, filled = usual([len(row) for row in rows if any(row)]), usual(list(map(_filled_width, rows)))
    return Width(max(cells, len(header)), max(filled, _filled_width(header)))


def _filled_width(row: Row) -> int:
    width = len(row)
    while width and not row[width - 1].strip():
        width -= 1
    return width


def _columns(header: Row, cells: Sequence[Row], source: Source, reading: Reading) -> dict[str, int]:
    wanted = list(reading.options.langs)
    named = _named_languages(header, cells, wanted)
    reading.held.update(named.values())
    if reading.options.columns:
        chosen = [_place(column, header, len(cells)) for column in reading.options.columns]
        if not wanted and all(at in named for at in chosen):
            wanted = [named[at] for at in chosen]
    elif len(named) >= 2 or (named and len(wanted) == 1):
        return _by_header(named, reading)
    # The files of a folder differ in their languages, so --langs names the columns only of those that do not.
    by_name = not wanted or (reading.in_folder and bool(pair_in_name(source)))
    langs = _languages_of_file(source, cells) if by_name else wanted
    if not reading.options.columns:
        chosen = _by_position(len(langs), header, cells, reading)
        for at, lang in named.items():  # one named column beside a "source" or the like
            if at in chosen and len(chosen) == 2 and matching(langs[1 - chosen.index(at)], [lang]):
                chosen.reverse()
    elif len(chosen) != len(langs) or len(set(langs)) < len(langs):
        raise NoCorpusError(f"--columns names {counted(len(chosen), 'column')}: give as many languages with --langs")
    return {lang: chosen[langs.index(lang)] for lang in (reading.choose(langs) if by_name else langs)}


def is_numbers(cells: Sequence[str]) -> bool:
    return _mostly(NUMBER, cells)


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    """Whether over nine cells in ten match."""
    misses = filterfalse(pattern.fullmatch, cells)
    return bool(cells) and next(islice(misses, (len(cells) - 1) // 10, None), None) is None


def _named_languages(header: Row, cells: Sequence[Row], wanted: Sequence[str]) -> dict[int, str]:
    named = {}
    for at, name in enumerate(header):
        if (lang := header_language(name)) and not is_numbers(cells[at]):
            is_prose = sum(" " in cell for cell in cells[at]) > len(cells[at]) / 2
            if lang not in _ALSO_NUMBERS or lang in wanted or is_prose:
                named[at] = lang
    return named


def _by_header(named: dict[int, str], reading: Reading) -> dict[str, int]:
    columns = {}
    for lang in reading.choose(dict.fromkeys(named.values())):
        columns[lang], *others = (at for at, name in named.items() if name == lang)
        if others:
            raise NoCorpusError(
                f"columns {columns[lang] + 1} and {others[0] + 1} are both {lang}: choose with --columns"
            )
    return columns


def _place(column: str, header: Row, width: int) -> int:
    found = places(header, column) or places([name.rpartition(".")[2] for name in header], column)
    if column.isdecimal() and 1 <= int(column) <= width:
        return int(column) - 1
    if not found:
        names = f" ({', '.join(header)})" if header else ""
        raise NoCorpusError(f"it has no column {column}, only {counted(width, 'column')}{names}: correct --columns")
    return found[0]


def _languages_of_file(source: Source, cells: Sequence[Row]) -> list[str]:
    # manythings.org ships jpn.txt in jpn-eng.zip, with English first and a credit last.
    lang = split_language(source)[1]
    if lang and len(cells) == 3 and cells[2] and all(cell.startswith("CC-BY") for cell in cells[2]):
        return ["en", lang]
    pair = pair_in_name(source)
    if lang and pair == [lang, "en"] and source.place.lower().endswith("-eng.zip"):
        return ["en", lang]
    if not pair:
        raise NoCorpusError("neither its name nor a header says its languages: name them in order, as in --langs en,ja")
    return pair


def _by_position(count: int, header: Row, cells: Sequence[Row], reading: Reading) -> list[int]:
    for roles in ([SOURCE, TARGET], [TEXT, TARGET], [SOURCE], [TEXT]):
        found = [[at for at, name in enumerate(header) if role.fullmatch(name)] for role in roles]
        if len(roles) == count and all(len(indexes) == 1 for indexes in found):
            return [indexes[0] for indexes in found]
    if len(cells) < count:
        raise NoCorpusError(
            f"it has {counted(len(cells), 'column')} for {counted(count, 'language')}: correct --langs or --format"
        )
    filled = [at for at, column in enumerate(cells) if column]
    text = [at for at in filled if not is_numbers(cells[at]) and not _mostly(_KEY, cells[at])]
    leading = list(range(count))
    if len(text) < count or not reading.options.check:
        return leading
    if text[:count] != leading and len(text) == count:
        reading.notes.append(f"the text is in columns {', '.join(str(at + 1) for at in text)}")
    elif len(text) > count and (header or text[:count] != filled[:count]):
        choices = ", ".join(f"{at + 1} ({header[at] if at < len(header) else cells[at][0][:20]})" for at in text)
        first = "" if 0 in text else "column 1 holds ids, and "
        raise NoCorpusError(f"{first}the text could be in columns {choices}: choose {count} with --columns")
    return text[:count]
