"""Fill a catalog's untranslated units from the memory. Every other byte stays."""

from pathlib import Path
from typing import NamedTuple

from paranorm.authored import find_lost_entry
from paranorm.errors import ParanormError
from paranorm.formats.document import Document, decode_document
from paranorm.formats.edits import apply_edits
from paranorm.formats.locales import UNDETERMINED
from paranorm.formats.model import State, Suggestion, Unit
from paranorm.formats.prose import is_same_language
from paranorm.formats.registry import Kind, find_entry
from paranorm.memory.lookup import Match, Memory, StoredUnit


class Catalog(NamedTuple):
    untranslated_units: list[Unit]
    source_locale: str | None
    locale: str | None


class FillResult(NamedTuple):
    source: str
    filled_count: int
    untranslated_count: int


def read_catalog(document: Document) -> Catalog:
    units = [unit for unit in document.read_units() if unit.source is not None]
    pairs = {(unit.source_locale, unit.locale) for unit in units if unit.source} or {(None, None)}
    if len(pairs) > 1:
        raise ParanormError(f"{document.name} holds files of several language pairs: split it")
    source_locale, locale = pairs.pop()
    untranslated = [
        unit for unit in units if unit.state is State.UNTRANSLATED and unit.node and (unit.source or "").strip()
    ]
    return Catalog(untranslated, source_locale, None if locale == UNDETERMINED else locale)


def fill_catalog(document: Document, catalog: Catalog, memory: Memory) -> FillResult:
    assert document.format.fill
    for declared, requested in ((catalog.source_locale, memory.lang), (catalog.locale, memory.to)):
        if declared and not (is_same_language(declared, requested) or is_same_language(requested, declared)):
            raise ParanormError(f"{document.name} says that it has {declared}, where {requested} was asked for")
    units = catalog.untranslated_units
    texts = list({unit.source or "" for unit in units})
    matches = dict(zip(texts, memory.match_all(texts, 1), strict=True))
    stored = memory.find_units(texts)
    suggestions = [_choose_suggestion(unit, stored[unit.source or ""], matches[unit.source or ""]) for unit in units]
    edits, filled_count = document.format.fill(document, units, suggestions, memory.to)
    source = apply_edits(document.source, sorted(edits, key=lambda edit: edit[0]))
    return FillResult(source, filled_count, len({id(unit.node) for unit in units}))


def _choose_suggestion(unit: Unit, stored: list[StoredUnit], matches: list[Match]) -> Suggestion | None:
    """A stored unit with the same source and plural form wins, best with the same context and key."""
    source = unit.source or ""
    if candidates := [each for each in stored if each.plural == unit.plural]:
        best = max(candidates, key=lambda each: (each.context == unit.context, each.key == unit.key))
        return Suggestion(best.text, source, is_exact=True)
    if not matches or unit.is_extra_form:  # no other text shows what a further plural form is
        return None
    # The matches are trimmed, and a program counts on the line break that ends its message.
    text = source[: len(source) - len(source.lstrip())] + matches[0].translation + source[len(source.rstrip()) :]
    return Suggestion(text, matches[0].source, matches[0].kind == "exact")


def find_lost_translation(existing: Path, replacement: Path) -> str | None:
    """Describe what the catalog `replacement` lacks of `existing`, other than suggestions that await review."""
    entry = find_entry(existing)
    if not (entry and entry.kind is Kind.BILINGUAL):
        return find_lost_entry(existing, replacement)
    try:
        lost = _read_reviewed_texts(existing, entry.name) - _read_reviewed_texts(replacement, entry.name)
    except ParanormError:
        return find_lost_entry(existing, replacement)
    return f"its translation {min(lost)[:60]!r}" if lost else None


def _read_reviewed_texts(path: Path, format: str) -> set[str]:
    units = decode_document(path.read_bytes(), format, str(path)).read_units(needs_spans=False)
    return {unit.text for unit in units if unit.text and unit.state not in (State.UNFINISHED, State.UNTRANSLATED)}
