"""The relation `terms`: each source term with its translations, from a database or from the files of a project."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from pathlib import Path

import duckdb

from paranorm.filter.decisions.file import Decision
from paranorm.filter.phrase_list import escape
from paranorm.formats.model import Unit
from paranorm.store.lifecycle import corpus_fingerprints, record_build
from paranorm.store.relations import Builder
from paranorm.store.rows import Connection, records
from paranorm.store.stages import TERMS
from paranorm.terminology.evidence import Messages, load_messages
from paranorm.terminology.project import Message
from paranorm.text.languages import base_language, covers

_DRAFT_HEADER = """\
# The terms whose translation varies. Nothing here has been checked by a person: delete the lines that you do not want,
# and put your choice after =>. Remove the # before allow to admit a second translation, or write forbid in its place.
"""
# The first language of a corpus of units is its source language.
_LOADED_UNITS = """
    WITH units AS (
        FROM translation_units WHERE state IN ('translated', 'approved') AND text <> source AND source <> ''
    ),
    sources AS (
        SELECT corpus_id, split_part(langs[1], '-', 1) AS source_lang
        FROM corpora SEMI JOIN units USING (corpus_id)
    )
    SELECT source_lang, lang, key, context, plural, source, text, dense_rank() OVER (ORDER BY key, context, source)
    FROM units JOIN sources USING (corpus_id)
    WHERE source_lang = (SELECT mode(source_lang ORDER BY source_lang) FROM sources)
    ORDER BY corpus_id, lang, key, context, plural"""


def store_terms(connection: Connection, lang: str) -> None:
    """Replace the terms of the locales that `lang` covers, or of all locales if it is their source language."""
    Builder(connection, {}).build("terms")
    rows = connection.execute(_LOADED_UNITS).fetchall()
    if not rows:
        return
    messages = defaultdict(list)
    for _, locale, key, context, plural, source, text, message_id in rows:
        unit = Unit(key, text, plural=plural, context=context, source=source)
        messages[locale].append(Message(Path(), locale, message_id, unit, None))
    source_lang = rows[0][0]
    langs = {each for each in messages if base_language(lang) == source_lang or covers(lang, each)}
    if langs:
        build_terms(connection, messages, source_lang, langs)
        record_build(connection, TERMS, [], corpora=corpus_fingerprints(connection))


def build_terms(connection: Connection, messages: Messages, source_lang: str, langs: Collection[str]) -> None:
    """The evidence is computed in a database of its own, since only the result is stored."""
    with duckdb.connect() as scratch:
        builder = load_messages(scratch, messages, source_lang, langs)
        builder.append_rows("feature_values", "term_features")
        builder.build("project_terms")
        rows = scratch.table("project_terms").to_arrow_table()
    Builder(connection, {}).build("terms")
    connection.execute("DELETE FROM terms WHERE list_contains(?, lang)", [sorted(langs)])
    connection.from_arrow(rows).insert_into("terms")


def list_varying_terms(connection: Connection) -> list[list[dict[str, object]]]:
    """Return the translations of each term that has findings, the usual one first."""
    query = """
        FROM terms
        WHERE is_usual OR finding_count > 0
        QUALIFY sum(finding_count) OVER (PARTITION BY lang, source_term) > 0
        ORDER BY lang, sum(finding_count) OVER (PARTITION BY lang, source_term) DESC, source_term, is_usual DESC,
            message_count DESC, translation"""
    return [
        list(rows) for _, rows in groupby(records(connection, query), lambda row: (row["lang"], row["source_term"]))
    ]


def list_draft_decisions(connection: Connection) -> list[Decision]:
    return [
        Decision("term", *(str(rows[0][name]) for name in ("source_term", "translation", "lang")))
        for rows in list_varying_terms(connection)
    ]


def format_draft(connection: Connection, decided: Collection[tuple[str | None, str]] = ()) -> str:
    """Return decisions to edit, for the terms that are not among the `decided` pairs of locale and source term."""
    lines = []
    undecided = (
        rows for rows in list_varying_terms(connection) if (rows[0]["lang"], rows[0]["source_term"]) not in decided
    )
    for lang, terms in groupby(undecided, lambda rows: rows[0]["lang"]):
        lines.append(f"\n[{lang}]\n")
        for usual, *others in terms:
            term = escape(str(usual["source_term"]))
            share = f"{usual['message_count']} of {usual['term_message_count']}"
            lines.append(f"term {term} => {escape(str(usual['translation']))}  # {share}\n")
            lines += [
                f"# allow {term} => {escape(str(each['translation']))}  # {each['message_count']}\n" for each in others
            ]
    return "".join([_DRAFT_HEADER, *lines]) if lines else ""
