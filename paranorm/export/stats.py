"""The figures that describe a database, as titled tables."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from paranorm.errors import ParanormError
from paranorm.store.database import Connection, has_relation, records
from paranorm.text.languages import choose_language


class Section(NamedTuple):
    key: str
    title: str
    rows: list[dict[str, Any]]


# Each relation, its title, and its query. $lang is NULL for all languages.
_OF_LANG = "WHERE coalesce(lang = $lang, true)"
_OVERVIEW = {
    "corpora": (
        "Corpora",
        "SELECT name, langs, row_count AS rows FROM corpora WHERE coalesce($lang IN langs, true) ORDER BY corpus_id",
    ),
    "corpus_stats": ("Text that was mined (the paper's table 1)", f"FROM corpus_stats {_OF_LANG} ORDER BY lang"),
    "mining_steps": (
        "From sentences to rules",
        f"SELECT lang, step, size FROM mining_steps {_OF_LANG} ORDER BY lang, step_no",
    ),
    "mining_funnel": (
        "Groups and expression pairs",
        f"SELECT * EXCLUDE (pairs, unmatched_sentences) FROM mining_funnel {_OF_LANG} ORDER BY lang",
    ),
    "rule_stats": ("Rules (the paper's table 2)", f"FROM rule_stats {_OF_LANG} ORDER BY lang"),
    "phrase_tables": (
        "Phrase tables",
        "FROM phrase_tables WHERE coalesce($lang IN (source_lang, target_lang), true) ORDER BY ALL",
    ),
    "paraphrase_steps": (
        "Paraphrases at each step",
        f"SELECT lang, step, size FROM paraphrase_steps {_OF_LANG} ORDER BY lang, step_no",
    ),
    "synonyms": ("Synonyms", f"SELECT lang, count(*) AS pairs FROM synonyms {_OF_LANG} GROUP BY lang ORDER BY lang"),
}
_BY_POS = {
    "pos_stats": (
        "Rules by part of speech (the paper's table 3)",
        f"FROM pos_stats {_OF_LANG} ORDER BY lang, rules DESC, pos",
    )
}


def choose_stats_language(connection: Connection, lang: str | None) -> str | None:
    if lang is None:
        return None
    query = "SELECT unnest(langs) FROM corpora UNION SELECT lang FROM rules"
    if has_relation(connection, "phrase_tables"):
        query += " UNION SELECT unnest([source_lang, target_lang]) FROM phrase_tables"
    return choose_language(lang, [each for (each,) in connection.execute(query).fetchall()], "text")


def overview(connection: Connection, lang: str | None = None) -> list[Section]:
    """A section for each stage that has run."""
    return list(_sections(connection, _OVERVIEW, lang))


def advice(connection: Connection, lang: str | None = None) -> list[str]:
    """Why a language has few rules or none, and what would help."""
    if not has_relation(connection, "mining_steps"):
        return []
    query = f"SELECT lang, advice FROM mining_steps {_OF_LANG} AND advice IS NOT NULL ORDER BY lang"
    return [f"Few rules for {row['lang']}. {row['advice']}" for row in records(connection, query, {"lang": lang})]


def by_pos(connection: Connection, lang: str | None = None) -> list[Section]:
    if sections := list(_sections(connection, _BY_POS, lang)):
        return sections
    if not records(connection, "SELECT 1 FROM rules WHERE lang = coalesce($lang, lang) LIMIT 1", {"lang": lang}):
        raise ParanormError("there are no rules to count: run paranorm mine")
    raise ParanormError(
        "no rule has a part of speech: run paranorm mine without --no-tag, on English, Japanese or tagged text"
    )


def _sections(connection: Connection, queries: dict[str, tuple[str, str]], lang: str | None) -> Iterator[Section]:
    for name, (title, query) in queries.items():
        if has_relation(connection, name) and (rows := records(connection, query, {"lang": lang})):
            yield Section(name, title, rows)
