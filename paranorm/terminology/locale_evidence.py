"""Compute the evidence that depends on one locale alone, or take it from the cache if that locale has not changed."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple, cast

import duckdb
import pyarrow
import pyarrow.compute

from paranorm.check.findings import Check
from paranorm.store.relations import Builder
from paranorm.terminology.cache import Cache, compute_digest
from paranorm.terminology.evidence import choose_reference_langs, load_messages, load_passages
from paranorm.terminology.project import Passage, Project

# The relations of sql/evidence that a check reads: those of a checked locale, and those of a reference locale.
_RELATIONS = {
    Check.GLOSSARY: (["certain_words"], []),
    Check.INCONSISTENT_TERM: (["term_deviations"], ["reference_uses", "reference_terms"]),
    Check.WORDING_VARIANT: (["spelling_variations"], ["reference_terms"]),
    Check.REUSED_TRANSLATION: (["coinciding_translations"], ["reference_wordings"]),
    Check.INCONSISTENT_TRANSLATION: (["differing_translations"], ["reference_wordings"]),
}


class _Entry(NamedTuple):
    lang: str
    is_reference: bool
    relations: Sequence[str]
    slot: object
    key: str


def add_locale_evidence(
    builder: Builder, project: Project, langs: Collection[str], checks: Collection[Check], cache: Cache
) -> None:
    """Give `builder` the relations that `checks` read, for the checked `langs` and the reference locales."""
    relations = [sorted({name for check in checks for name in _RELATIONS[check][role]}) for role in (0, 1)]
    # A role without a locale gets one without messages, so that its relations exist.
    roles = sorted(langs) or ["und"], choose_reference_langs(project.messages, project.source_lang) or ["und"]
    digests = {lang: _compute_locale_digest(project, lang) for lang in {*roles[0], *roles[1]}}
    entries = [
        _Entry(lang, bool(role), names, ("evidence", role, lang, location), compute_digest(digest, names))
        for role, names in enumerate(relations)
        for lang in (roles[role] if names else ())
        for location, digest in [digests[lang]]
    ]
    values = [cache.read_value(entry.slot, entry.key) for entry in entries]
    if stale := [index for index, value in enumerate(values) if value is None]:
        for index, value in zip(
            stale, _compute_entries(project, [entries[index] for index in stale], cache), strict=True
        ):
            values[index] = value
            cache.write_value(entries[index].slot, entries[index].key, value)
    tables = defaultdict(list)
    for value in values:
        for name, table in value.items():
            tables[name].append(table)
    for name, parts in tables.items():
        builder.connection.from_arrow(pyarrow.concat_tables(parts)).create(name)
        builder.keep(name)


def _compute_locale_digest(project: Project, lang: str) -> tuple[object, str]:
    """Return the locale's first file, which tells projects apart, and a digest of all that its evidence depends on."""
    messages, subjects = project.messages.get(lang, ()), project.subjects.get(lang, ())
    # A message's id covers its key, context and source text.
    return subjects[0].path.absolute() if subjects else None, compute_digest(
        project.source_lang,
        [(each.message_id, each.unit.plural) for each in messages],
        "\0".join(each.unit.text if each.unit else f"\1{cast(Passage, each).text}" for each in subjects),
    )


def _compute_entries(project: Project, entries: Sequence[_Entry], cache: Cache) -> list[dict[str, pyarrow.Table]]:
    checked_langs = [entry.lang for entry in entries if not entry.is_reference]
    reference_langs = [entry.lang for entry in entries if entry.is_reference]
    names = sorted({name for entry in entries for name in entry.relations})
    with duckdb.connect() as connection:
        builder = load_messages(
            connection, project.messages, project.source_lang, checked_langs, reference_langs, cache
        )
        if "spelling_variations" in names:
            load_passages(builder, {lang: project.subjects.get(lang, ()) for lang in checked_langs})
        builder.build(*names)
        tables = {name: connection.table(name).to_arrow_table() for name in names}
    return [
        {name: tables[name].filter(pyarrow.compute.equal(tables[name]["lang"], entry.lang)) for name in entry.relations}
        for entry in entries
    ]
