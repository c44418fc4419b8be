"""Run a user's own SQL."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import duckdb

from paranorm.authored import find_lost_entry
from paranorm.errors import ParanormError
from paranorm.filter.rules import RuleSet
from paranorm.output import refuse_input_as_output, refuse_protected_file
from paranorm.store.database import Connection
from paranorm.store.definitions import INTERMEDIATE_SCHEMA, INTERNAL_SCHEMA, definition, sql_files
from paranorm.store.lifecycle import notes_on, refuse_stale
from paranorm.store.relations import use_internal_schema
from paranorm.store.rules import choose_rule_language, select_rule_set
from paranorm.store.stages import AUGMENT, PARAPHRASES, PHRASES, stage_of

Relation = duckdb.DuckDBPyRelation

_MISSING = re.compile(r'Table with name "?(\w+)"? does not exist')
_FUNCTION_CALL = re.compile(r"\b(normalize|matching_key)\s*\(")
_EXPLAIN = re.compile(r"(?:\s|--.*\n|/\*(?s:.*?)\*/)*EXPLAIN\b\s*(?:ANALY[SZ]E\b)?\s*(?:\([\w\s,]*\))?", re.I)
_WRITES_A_FILE = re.compile(r'"name": "\w*COPY_TO_FILE"')
_COPY_TARGET = re.compile(r"""\bTO\b\s*(?:'((?:[^']|'')+)'|"([^"]+)"|([\w.]+))""", re.I)


def run_sql(connection: Connection, text: str, *, write: bool = False) -> Iterator[Relation]:
    """Run each statement, and yield the rows of those that give any. Read each result before asking for the next."""
    statements = connection.extract_statements(text)
    if not statements:
        raise ParanormError('there is no statement to run: try paranorm sql "SHOW TABLES"')
    connection.execute("RESET search_path")  # as in any other client
    try:
        for statement in statements:
            if statement.type.name == "TRANSACTION":
                raise ParanormError("all the statements run as one transaction: leave out BEGIN, COMMIT and ROLLBACK")
            if not write and not _only_reads(connection, statement):
                raise ParanormError("only queries run without --write: add it to change the database, or to use COPY")
            if statement.type.name == "COPY":
                _refuse_copy_over_database(connection, statement.query)
        connection.execute("SET preserve_insertion_order = true")
        for statement in statements:
            result: Relation | None = connection.sql(statement.query)
            if result is not None and (statement.type.name == "SELECT" or result.columns != ["Success"]):
                yield result
    except duckdb.CatalogException as error:
        if (missing := _MISSING.search(str(error))) and missing[1].lower() in sql_files():
            name = missing[1].lower()
            if f"{INTERNAL_SCHEMA}.{name}" in str(error) and f"{INTERNAL_SCHEMA}.{name}" not in text:
                raise ParanormError(f"{name} is in another schema: write {INTERNAL_SCHEMA}.{name}") from None
            raise missing_relation(name) from None
        raise
    use_internal_schema(connection)


def register_called_functions(connection: Connection, text: str, rules: RuleSet | None, lang: str | None) -> None:
    """Define those of normalize and matching_key that `text` calls, from `rules` or else the database's rules."""
    if names := set(_FUNCTION_CALL.findall(text.lower())):
        from paranorm.store.normalize_function import register

        rules = rules or select_rule_set(connection, choose_rule_language(connection, lang))
        for name in names:
            register(connection, rules, key=name == "matching_key")


def missing_relation(name: str) -> ParanormError:
    if name not in sql_files():
        return ParanormError(f'there is no relation {name}: paranorm sql "SHOW TABLES" lists them')
    if definition(name).is_temporary:
        return ParanormError(
            f"{name} lasts only while its stage runs: mine --keep-intermediate stores it in {INTERMEDIATE_SCHEMA}"
        )
    stage = stage_of(definition(name))
    remedy = f": run paranorm {stage.command.split()[0]}" if stage else ""
    return ParanormError(f"{name} is not in this database yet{remedy}")


def notes_on_query(connection: Connection, text: str) -> list[str]:
    """On the phrase tables, paraphrases and augmented tables that it names, where those are out of date."""
    stages = {stage_of(definition(name)) for name in sql_files().keys() & re.findall(r"\w+", text.lower())}
    return [
        note for stage in (PHRASES, PARAPHRASES, AUGMENT) if stage in stages for note in notes_on(connection, stage)
    ]


def refuse_stale_relation(connection: Connection, name: str, lang: str | None) -> None:
    if name in sql_files() and (stage := stage_of(definition(name))):
        refuse_stale(connection, stage, lang)


def _refuse_copy_over_database(connection: Connection, query: str) -> None:
    databases = connection.execute("SELECT path FROM duckdb_databases() WHERE path IS NOT NULL").fetchall()
    for spellings in _COPY_TARGET.findall(query):
        target = os.path.expanduser("".join(spellings).replace("''", "'"))  # noqa: PTH111 (Path's raises for ~nobody)
        refuse_input_as_output(Path(target), [path for (path,) in databases])
        if Path(target).is_file():  # DuckDB writes the file itself, so it gets the checks that need no new content
            refuse_protected_file(Path(target))
            if entry := find_lost_entry(Path(target), Path(os.devnull)):
                raise ParanormError(f"writing {target} would lose {entry}: delete the file, or name another")


def _only_reads(connection: Connection, statement: duckdb.Statement) -> bool:
    """A read-only connection protects its own database, but would still write other files."""
    kind = statement.type.name
    if kind == "EXPLAIN":  # with ANALYZE it runs the statement
        prefix = _EXPLAIN.match(statement.query)
        explained = connection.extract_statements(statement.query[prefix.end() :]) if prefix else []
        return len(explained) == 1 and _only_reads(connection, explained[0])
    if kind in ("SELECT", "MULTI"):  # PIVOT is a MULTI
        if "copy" not in statement.query.lower():
            return True
        # A WITH clause can hold a COPY.
        return not _WRITES_A_FILE.search(connection.sql(f"EXPLAIN (FORMAT json) {statement.query}").fetchall()[0][1])
    return kind == "PRAGMA"
