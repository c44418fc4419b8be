"""List and remove loaded corpora."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from fnmatch import fnmatchcase

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.store.database import Connection, has_relation, reading, records
from paranorm.store.relations import Builder, drop_intermediate_relations
from paranorm.store.rewriting import rewrite_database

_TABLES_WITH_CORPORA = """
    SELECT tables.schema_name, table_name
    FROM duckdb_columns() JOIN duckdb_tables() AS tables USING (table_oid, table_name)
    WHERE column_name = 'corpus_id' AND NOT temporary AND tables.schema_name IN ('main', current_schema())
"""
_UNSEEN_CAPITALIZED_WORDS = """
    DELETE FROM capitalized_words
    WHERE (lang, word) NOT IN (SELECT (lang, unnest(string_split(words, ' '))) FROM sentence_words)
"""


@dataclass(frozen=True)
class LoadedCorpus:
    corpus_id: int
    name: str
    langs: list[str]
    row_count: int
    loaded_at: datetime


def list_corpora(db: StrPath | None = None) -> list[LoadedCorpus]:
    with reading(db) as connection:
        return _corpora(connection)


def remove_corpus(corpus: str | int, db: StrPath | None = None) -> LoadedCorpus:
    """Delete the corpus with this id or name, and all that was built from it but the rules."""
    return _remove(lambda corpora: [_find(corpora, str(corpus))], db)[0]


def remove_corpora(names: Iterable[str], db: StrPath | None = None) -> list[LoadedCorpus]:
    """Remove several, or none of them. A name may have wildcards, as in apt.* or de/*."""
    return _remove(lambda corpora: [found for name in names for found in _matches(corpora, name)], db)


def _remove(choose: Callable[[list[LoadedCorpus]], list[LoadedCorpus]], db: StrPath | None) -> list[LoadedCorpus]:
    with rewrite_database(db) as connection:
        found = {corpus.corpus_id: corpus for corpus in choose(_corpora(connection))}
        for schema, table in connection.execute(_TABLES_WITH_CORPORA).fetchall():
            quoted = table.replace('"', '""')
            connection.execute(f'DELETE FROM {schema}."{quoted}" WHERE corpus_id IN (SELECT unnest(?))', [list(found)])
        drop_intermediate_relations(connection)
        if has_relation(connection, "capitalized_words") and has_relation(connection, "sentence_words"):
            connection.execute(_UNSEEN_CAPITALIZED_WORDS)
        Builder(connection, {}).build("removed_corpora")
        connection.execute("INSERT INTO removed_corpora SELECT unnest(?)", [list(found)])
    return list(found.values())


def next_corpus_id(connection: Connection) -> int:
    """An id that no corpus has had, so that nothing made from a removed corpus can pass for current."""
    used = connection.execute("SELECT corpus_id FROM corpora").fetchall()
    if has_relation(connection, "removed_corpora"):
        used += connection.execute("SELECT removed_id FROM removed_corpora").fetchall()
    return max((int(number) for (number,) in used), default=0) + 1


def _corpora(connection: Connection) -> list[LoadedCorpus]:
    rows = records(connection, "SELECT corpus_id, name, langs, row_count, loaded_at FROM corpora ORDER BY corpus_id")
    return [LoadedCorpus(**row) for row in rows]


def _matches(corpora: list[LoadedCorpus], name: str) -> list[LoadedCorpus]:
    is_pattern = "*" in name and all(corpus.name != name for corpus in corpora)
    return [corpus for corpus in corpora if is_pattern and fnmatchcase(corpus.name, name)] or [_find(corpora, name)]


def _find(corpora: list[LoadedCorpus], wanted: str) -> LoadedCorpus:
    found = [corpus for corpus in corpora if str(corpus.corpus_id) == wanted] or [
        corpus for corpus in corpora if wanted in (corpus.name, *corpus.name.split(" + "))
    ]
    if not found:
        raise ParanormError(f"there is no corpus {wanted}: paranorm corpora lists them")
    if len(found) > 1:
        ids = ", ".join(str(corpus.corpus_id) for corpus in found)
        raise ParanormError(f"several corpora are named {wanted}: give one of the ids {ids}")
    return found[0]
