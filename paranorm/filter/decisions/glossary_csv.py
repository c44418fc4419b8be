"""Read and write glossaries as CSV or TSV tables."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.filter.decisions.glossary_entries import (
    Entry,
    parse_flags,
    parse_language,
    parse_status,
    resolve_target_language,
)
from paranorm.separators import MAX_ROWS_ABOVE_HEADER, SEPARATORS
from paranorm.text.languages import base_language, standard_code

_HEADERS = {
    "source": "(?:source|original)(?: (?:term|text|string))?|term",
    "target": "(?:target|translation|translated|preferred)(?: (?:term|text|string|translation))?",
    "language": "(?:target )?(?:language|lang|locale)(?: code)?",
    "status": "(?:administrative ?|usage |term )?status|action",
    "flags": "(?:weblate.)?flags",
    "forbidden": "(?:forbidden|deprecated|avoid|do not use)(?: (?:term|translation)s?)?",
    "read-only": "read.?only|untranslatable|do not translate|dnt",
    "fuzzy": "fuzzy",
    "weblate": "developer comments",
}
# Source (English), target: de, German term
_QUALIFIED_HEADER = re.compile(r"(source|target|translation|term)\b[ :(\[]+(.+?)[)\]]?|(.+?) (?:term|translation)")
# These headers of a key column are also the codes of Indonesian and Norwegian.
_KEY_HEADERS = ("id", "no")
_TRUE_VALUES = ("true", "yes", "y", "x", "1")
_FALSE_VALUES = ("false", "no", "n", "0", "-", "")
_NEUTRAL_STATUSES = ("", "approved", "active", "valid", "final", "ok", "new", "draft", "proposed", "translated")
_STATUS_BY_ACTION = {"term": "preferred", "allow": "admitted", "forbid": "forbidden"}
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_WEBLATE_FORMULA = re.compile(r"'((?:[=+\-@%]|\\\|).*)'")
_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class _Column(NamedTuple):
    """`role` is a key of `_HEADERS`, or None for a column that is named only by its language."""

    position: int
    role: str | None
    lang: str | None


class _Layout(NamedTuple):
    source: _Column
    targets: list[_Column]
    positions_by_role: dict[str, int]
    column_count: int


def read_table(path: Path, default_lang: str | None) -> list[Entry]:
    """Return the entries of the table at `path`. `default_lang` is for a target column without a language."""
    text = _decode_table(path)
    if not text.strip():
        return []
    header_index, delimiter = _find_header(text, path)
    reader = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        header = next(islice(reader, header_index, None))
        layout = _build_layout(header)
        if "language" not in layout.positions_by_role and not layout.targets[0].lang:
            default_lang = resolve_target_language(path, default_lang)
        return [entry for row in reader for entry in _read_row(row, layout, default_lang)]
    except csv.Error as error:
        raise ParanormError(f"{path}, line {reader.line_num}: invalid quoting or cell size ({error})") from None
    except ParanormError as error:
        raise ParanormError(f"{path}, line {reader.line_num}: {error}") from None


def list_table_remarks(path: Path) -> set[str]:
    """Return the texts that no entry holds: the cells above the header, and those of other columns, such as notes."""
    if not (text := _decode_table(path)).strip():
        return set()
    header_index, delimiter = _find_header(text, path)
    rows = list(csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True))
    entry_positions = {column.position for column in _parse_header(rows[header_index]) if column.role != "weblate"}
    cells = [cell for row in rows[:header_index] for cell in row]
    cells += [
        cell for row in rows[header_index + 1 :] for index, cell in enumerate(row) if index not in entry_positions
    ]
    return set(filter(None, map(str.strip, cells)))


def format_table(entries: Sequence[Entry], source_lang: str, delimiter: str) -> str:
    """An apostrophe goes before text that a spreadsheet would evaluate as a formula."""
    rows = [("source", "target", "source_language", "target_language", "status")]
    rows += [
        (source, translation, source_lang, lang, _STATUS_BY_ACTION[action or "term"])
        for source, translation, lang, action in entries
    ]
    return "".join(delimiter.join(map(_format_cell, row)) + "\n" for row in rows)


def _format_cell(text: str) -> str:
    text = f"'{text}" if _FORMULA.match(text) else text
    # Some spreadsheets split at semicolons whatever the delimiter is.
    return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text


def _parse_cell(cell: str, *, is_weblate: bool) -> str:
    """Remove the formula guard: one leading apostrophe, or the enclosing pair that Weblate writes."""
    text = " ".join(cell.split())
    if is_weblate and (match := _WEBLATE_FORMULA.fullmatch(text)):
        return match[1].replace("\\|", "|")
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _decode_table(path: Path) -> str:
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ParanormError(f"{path} is a workbook, not text: save it as CSV UTF-8")
    encoding = next((name for mark, name in _ENCODINGS.items() if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ParanormError(f"{path} is neither UTF-8 nor UTF-16 (byte {error.start}): save it as CSV UTF-8") from None


def _find_header(text: str, path: Path) -> tuple[int, str]:
    """Return the index of the first row that names two term columns, and the delimiter that separates them."""
    candidates = []
    for delimiter in SEPARATORS:
        reader = csv.reader(StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        filled_rows = ((index, row) for index, row in enumerate(reader) if any(map(str.strip, row)))
        with suppress(csv.Error):
            for index, row in islice(filled_rows, MAX_ROWS_ABOVE_HEADER + 1):
                if sum(column.role in ("source", "target", None) for column in _parse_header(row)) > 1:
                    candidates.append((index, delimiter))
                    break
    if not candidates:
        raise ParanormError(
            f"{path}: expected a header row with two languages (en,de or English,German) or with source,target, "
            f"but the first row is {text.strip().splitlines()[0][:80]!r}"
        )
    return min(candidates)


def _parse_header(header: list[str]) -> list[_Column]:
    """Return the recognized columns of `header`."""
    columns: list[_Column] = []
    for position, cell in enumerate(header):
        label = " ".join(cell.lower().replace("_", " ").split())
        if role := next((role for role, pattern in _HEADERS.items() if re.fullmatch(pattern, label)), None):
            columns.append(_Column(position, role, None))
        elif label in _KEY_HEADERS and not (cell.strip().islower() and any(not each.role for each in columns)):
            continue
        elif lang := parse_language(cell):
            columns.append(_Column(position, None, lang))
        elif match := _QUALIFIED_HEADER.fullmatch(label):
            name = match[2] or match[3]
            if lang := parse_language(name) or parse_language(name.replace(" ", "-")):
                columns.append(_Column(position, "source" if match[1] == "source" else None, lang))
    return columns


def _build_layout(header: list[str]) -> _Layout:
    columns = _parse_header(header)
    sources, targets, languages = (
        [each for each in columns if each.role == role] for role in ("source", "target", None)
    )
    if not sources and languages:
        first, *others = (base_language(column.lang or "") for column in languages)
        if first != "en" and "en" in others:
            raise ParanormError(
                f"the source language is ambiguous, since {first} precedes en: "
                f'name the source column "source ({first})" or "source (en)"'
            )
        sources.append(languages.pop(0))
    if len(sources) != 1:
        raise ParanormError(f"expected one source column, but found {len(sources)}")
    if targets and languages:
        raise ParanormError(
            f"the language of the column {header[targets[0].position]!r} is ambiguous beside "
            f"{header[languages[0].position]!r}: name each translation column by its language"
        )
    targets = targets or languages
    if same_language := [each for each in targets if each.lang and each.lang == sources[0].lang]:
        raise ParanormError(f"the source column is ambiguous, since two columns are in {same_language[0].lang}")
    positions_by_role = {column.role: column.position for column in columns if column.role}
    if "forbidden" in positions_by_role and len({column.lang for column in targets}) > 1:
        raise ParanormError(f"the language of the column {header[positions_by_role['forbidden']]!r} is ambiguous")
    return _Layout(sources[0], targets, positions_by_role, len(header))


def _read_row(row: list[str], layout: _Layout, default_lang: str | None) -> Iterator[Entry]:
    cells = [_parse_cell(cell, is_weblate="weblate" in layout.positions_by_role) for cell in row]
    if any(cells[layout.column_count :]):
        raise ParanormError(f"expected {layout.column_count} cells, as in the header: quote a cell with a delimiter")
    cells += [""] * layout.column_count
    values = dict.fromkeys(_HEADERS, "") | {role: cells[index] for role, index in layout.positions_by_role.items()}
    if not any(cells) or values["fuzzy"].lower() in _TRUE_VALUES:
        return
    source, flags = cells[layout.source.position], parse_flags(values["flags"])
    is_forbidden = "forbidden" in flags or values["forbidden"].lower() in _TRUE_VALUES
    action = "forbid" if is_forbidden else parse_status(values["status"])
    if not action and values["status"].lower() not in _NEUTRAL_STATUSES:
        raise ParanormError(f"unknown status {values['status']!r}: expected preferred, admitted or forbidden")
    is_untranslatable = action != "forbid" and ("read-only" in flags or values["read-only"].lower() in _TRUE_VALUES)
    for column in layout.targets:
        translation = source if is_untranslatable else cells[column.position]
        translations = [(translation, action)] if translation else []
        if values["forbidden"].lower() not in (*_TRUE_VALUES, *_FALSE_VALUES):
            translations += [(text.strip(), "forbid") for text in re.split("[,;]", values["forbidden"]) if text.strip()]
        if not translations:
            continue
        if not source:
            raise ParanormError(f"the translation {translations[0][0]!r} has no source term")
        label = values["language"]
        lang = column.lang or (label and (parse_language(label) or standard_code(label))) or default_lang
        if not lang:
            raise ParanormError(f"the language cell of {source!r} is empty")
        yield from (Entry(source, text, lang, status) for text, status in translations)
