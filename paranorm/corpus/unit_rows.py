"""Turn translation units into the rows of `segments` and of `translation_units`."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

import pyarrow

from paranorm.corpus.reading import FUZZY, UNTRANSLATED, Batch, Reading, batch_of
from paranorm.formats.model import State, Unit
from paranorm.text.codes import selected

# The texts that translate each other, by locale.
type Row = dict[str, str]

COPIED = "copied from the source"
_SKIP_REASONS = {
    State.UNFINISHED: FUZZY,
    State.REJECTED: "rejected",
    State.UNTRANSLATED: UNTRANSLATED,
    State.OBSOLETE: "obsolete",
    State.UNTRANSLATABLE: "marked not to be translated",
}
_STORED_STATES = frozenset((State.TRANSLATED, State.APPROVED, State.UNFINISHED, State.REJECTED))
_STORED_FIELDS = ("key", "context", "plural", "state", "syntax", "source", "text")
_BATCH_CHARACTERS = 1 << 20
_ROW_OVERHEAD = 100


def get_skip_reason(unit: Unit) -> str | None:
    """Return why `unit` is no evidence, or None. A further plural form would pass for a synonym of the main one."""
    if reason := _SKIP_REASONS.get(unit.state):
        return reason
    if not unit.text:
        return UNTRANSLATED
    return "in further plural forms" if unit.is_extra_form else COPIED if unit.text == unit.source else None


def store_units(units: Iterable[Unit], locale: str, reading: Reading) -> None:
    """Queue the units of one locale that have a text for `translation_units`."""
    if stored := [unit for unit in units if unit.text and unit.state in _STORED_STATES]:
        columns = {name: build_string_array(list(map(attrgetter(name), stored))) for name in _STORED_FIELDS}
        reading.pending_units.append((locale, pyarrow.table(columns)))


def build_batches(rows: Iterable[Row], reading: Reading) -> Iterator[Batch]:
    requested = reading.options.langs
    held: dict[str, None] = {}
    for chunk in _split_rows(rows):
        present = {locale: None for row in chunk for locale in row}
        held |= present
        locales = [locale for locale in selected(requested, held) if locale in present]
        if len(locales) >= (1 if len(requested) == 1 or reading.is_monolingual else 2):
            yield batch_of({locale: build_string_array([row.get(locale) for row in chunk]) for locale in locales})
        else:
            reading.skipped[UNTRANSLATED] += len(chunk)
    reading.held.update(held)
    if held:
        reading.choose(held)


def build_string_array(texts: Sequence[str | None]) -> pyarrow.StringArray:
    try:
        return pyarrow.array(texts, "string")
    except UnicodeEncodeError:  # an escape such as \ud83d spells half a character
        return pyarrow.array([text and text.encode(errors="replace").decode() for text in texts], "string")


def _split_rows(rows: Iterable[Row]) -> Iterator[list[Row]]:
    chunk, size = [], 0
    for row in rows:
        chunk.append(row)
        size += sum(map(len, row.values()), _ROW_OVERHEAD)
        if size >= _BATCH_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
