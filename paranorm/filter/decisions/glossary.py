"""Convert between glossary files (TBX, CSV, TSV) and term, allow and forbid decisions."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, GLOSSARY_SUFFIXES, Decision, make_decision
from paranorm.filter.decisions.glossary_csv import format_table, list_table_remarks, read_table
from paranorm.filter.decisions.glossary_entries import Entry
from paranorm.filter.decisions.glossary_tbx import format_tbx, list_tbx_remarks, read_tbx
from paranorm.text.case import fold
from paranorm.text.languages import standard_code


def read_glossary(path: Path, lang: str | None = None) -> list[Decision]:
    """Read the glossary at `path`. `lang` is the target language if neither the content nor the path names one.

    Of the translations of a source term, the preferred or else the first gives `term`, and the others give `allow`.
    """
    read_entries = read_tbx if path.suffix.lower() == ".tbx" else read_table
    groups: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in read_entries(path, lang and standard_code(lang)):
        groups[entry.lang, fold(entry.source)].append(entry)
    return [decision for entries in groups.values() for decision in _build_decisions(entries)]


def format_glossary(decisions: Iterable[Decision], suffix: str, source_lang: str) -> str:
    """Return the glossary decisions among `decisions` as a file of type `suffix`: .tbx, .csv or .tsv."""
    suffix = f".{suffix.lower().removeprefix('.')}"
    if suffix not in GLOSSARY_SUFFIXES:
        raise ParanormError(f"unknown glossary format {suffix!r}: expected one of {', '.join(GLOSSARY_SUFFIXES)}")
    entries, source_lang = _build_entries(decisions), standard_code(source_lang)
    if suffix == ".tbx":
        return format_tbx(entries, source_lang)
    return format_table(entries, source_lang, "\t" if suffix == ".tsv" else ",")


def find_lost_term(existing: Path, replacement: Path) -> str | None:
    """Describe the content of the glossary `existing` that `replacement` lacks, or return None."""
    if not existing.stat().st_size:
        return None
    try:
        previous = read_glossary(existing)
    except ParanormError:
        return "its content, which is not a readable glossary"
    list_remarks = list_tbx_remarks if existing.suffix.lower() == ".tbx" else list_table_remarks
    if remarks := list_remarks(existing) - list_remarks(replacement):
        return f"its text {min(remarks)[:60]!r}"
    retained = {decision[1:] for decision in read_glossary(replacement)}
    return next((f'its entry "{decision}"' for decision in previous if decision[1:] not in retained), None)


def _build_decisions(entries: list[Entry]) -> list[Decision]:
    """A translation that one entry forbids and another admits belongs to another sense, and stays admitted."""
    candidates = [entry for action in ("term", None) for entry in entries if entry.action == action]
    actions = {entry.translation: "forbid" for entry in entries}
    actions |= {entry.translation: "allow" for entry in entries if entry.action != "forbid"}
    actions |= {entry.translation: "term" for entry in candidates[:1]}
    source, lang = entries[0].source, entries[0].lang
    return [make_decision(action, source, translation, lang=lang) for translation, action in actions.items()]


def _build_entries(decisions: Iterable[Decision]) -> list[Entry]:
    """Of two decisions on one translation, or two `term` decisions on one source term, the later is kept."""
    groups: defaultdict[tuple[str, str], dict[str, Entry]] = defaultdict(dict)
    for action, source, translation, lang in decisions:
        if action in GLOSSARY_ACTIONS and source and translation and lang:
            key = lang, fold(source)
            if action == "term":
                groups[key] = {text: entry for text, entry in groups[key].items() if entry.action != "term"}
            groups[key][translation] = Entry(source, translation, lang, action)
    return [
        entry
        for key in sorted(groups, key=lambda key: key[0])
        for entry in sorted(groups[key].values(), key=lambda entry: GLOSSARY_ACTIONS.index(entry.action))
    ]
