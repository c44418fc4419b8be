"""Build relations from their definitions, each after those that it reads."""

import logging
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import duckdb

from paranorm.errors import ParanormError
from paranorm.progress import Progress, silent
from paranorm.store.definitions import (
    INTERMEDIATE_SCHEMA,
    INTERNAL_SCHEMA,
    Definition,
    definition,
    in_folder,
    qualify_names,
    sql_files,
)
from paranorm.store.rows import Connection, scalar
from paranorm.store.stages import activity

_LOGGER = logging.getLogger(__name__)


class Builder:
    """Builds each relation at most once.

    A stored table made by a query holds the rows of many scopes (a language, say), and building it replaces those
    of `scope` alone. The SQL reads the scope with getvariable(). Relations named in `keep` stay as they are.
    A table whose columns have changed is made anew, and keeps its rows as far as their columns live on.
    """

    def __init__(
        self,
        connection: Connection,
        scope: Mapping[str, object],
        *,
        keep: Iterable[str] = (),
        progress: Progress = silent,
    ) -> None:
        self.connection = connection
        self._scope = scope
        self._done = set(keep)
        self._progress = progress
        set_parameters(connection, **scope)

    def build(self, *names: str) -> None:
        for name in names:
            if name not in self._done:
                self._done.add(name)
                relation = definition(name)
                self.build(*relation.dependencies)
                if relation.is_query and relation.kind.endswith("TABLE"):
                    self._progress(activity(relation))
                _check_parameters(self.connection, relation)
                with self._log_step(relation):
                    self._make(relation)

    def append_rows(self, table: str, source: str) -> None:
        """Insert the rows of the relation `source` into the declared `table`."""
        self.build(table, source)
        with self._log_step(definition(table)):
            self.connection.execute(f"INSERT INTO {table} BY NAME FROM {source}")

    def bind_input(self, name: str, sources: Sequence[str]) -> None:
        """Let the declared temporary table `name` stand for the union of `sources`, without copying their rows."""
        self.build(*sources)
        self.keep(name)
        self.connection.execute(f"CREATE TEMP TABLE IF NOT EXISTS declared_{name} {definition(name).body}")
        union = " UNION ALL BY NAME FROM ".join([f"declared_{name}", *sources])
        self.connection.execute(f"CREATE OR REPLACE TEMP VIEW {name} AS FROM {union}")

    def store_intermediate_relations(self) -> None:
        """Copy the temporary tables and views that were built to INTERMEDIATE_SCHEMA."""
        self.connection.execute(f"CREATE SCHEMA {INTERMEDIATE_SCHEMA}")
        for name in sorted(self._done):
            if definition(name).kind in ("TEMP TABLE", "TEMP VIEW"):
                self.connection.execute(f"CREATE TABLE {INTERMEDIATE_SCHEMA}.{name} AS FROM {name}")

    @contextmanager
    def _log_step(self, relation: Definition) -> Iterator[None]:
        start = time.perf_counter()
        yield
        if _LOGGER.isEnabledFor(logging.INFO) and not relation.kind.endswith("MACRO"):
            seconds, size = time.perf_counter() - start, "view"
            if relation.kind.endswith("TABLE"):
                size = f"{scalar(self.connection, f'SELECT count(*) FROM {relation.name}'):,} rows"
            _LOGGER.info("%-46s %16s %7.2f s", f"{relation.area}/{relation.name}", size, seconds)

    def keep(self, *names: str) -> None:
        self._done.update(names)

    def hide(self, *names: str) -> None:
        """Let these declared tables be empty for this connection."""
        self.keep(*names)
        for name in names:
            self.connection.execute(f"CREATE TEMP TABLE {name} {definition(name).body}")

    def clear(self, *names: str) -> None:
        """Delete this scope's rows from those of the stored tables that exist."""
        for name in names:
            if _stored_kind(self.connection, name) == "TABLE":
                self.connection.execute(f"DELETE FROM {_stored(self.connection, name)} WHERE {self._in_scope(name)}")

    def _in_scope(self, table: str) -> str:
        """A table without the scope's columns, such as one of weights, is the same for every scope."""
        columns = _columns(self.connection, f"FROM {_stored(self.connection, table)}")
        return " AND ".join(f"\"{name}\" = getvariable('{name}')" for name in self._scope if name in columns) or "true"

    def _make(self, relation: Definition) -> None:
        connection, name = self.connection, relation.name
        if relation.is_temporary:
            _create(connection, relation)
            return
        if not _is_read_only(connection):
            use_internal_schema(connection, create=True)
        kind = _stored_kind(connection, name)
        is_replaced = relation.is_query and relation.kind == "TABLE"
        if kind and not is_replaced and (_is_read_only(connection) or _is_as_defined(connection, relation)):
            return
        if kind and relation.schema == "main":
            _refuse_if_users_own(connection, name)
        if not kind or relation.kind != "TABLE":
            if kind:
                connection.execute(f"DROP {kind} {_stored(connection, name)}")
            _create(connection, relation)
        elif kind != "TABLE" or _columns(connection, f"FROM {name}") != _defined_columns(connection, relation):
            _recreate(connection, relation, kind, f"NOT ({self._in_scope(name)})" if is_replaced else "true")
        elif is_replaced:
            self.clear(name)
            connection.execute(f"INSERT INTO {name} BY NAME {relation.body}")
        _record(connection, relation)


def set_parameters(connection: Connection, **values: object) -> None:
    for name, value in values.items():
        connection.execute(f"SET VARIABLE {name} = ?", [value])


def use_internal_schema(connection: Connection, *, create: bool = False) -> None:
    """Let `connection` find internal relations by their bare names. A database of an earlier format has none there."""
    if create:
        connection.execute(f"CREATE SCHEMA IF NOT EXISTS {INTERNAL_SCHEMA}")
    if create or _has_internal_schema(connection):
        connection.execute(f"SET search_path = '{INTERNAL_SCHEMA},main'")


def drop_intermediate_relations(connection: Connection) -> None:
    connection.execute(f"DROP SCHEMA IF EXISTS {INTERMEDIATE_SCHEMA} CASCADE")


def create_core_tables(connection: Connection) -> None:
    """Make those that are missing, and give the others their present columns."""
    use_internal_schema(connection, create=True)
    if not _stored_kind(connection, "built_relations"):
        _create(connection, definition("built_relations"))
    recorded = dict(connection.execute("SELECT name, definition FROM built_relations").fetchall())
    changed = [relation.name for relation in in_folder("core") if recorded.get(relation.name) != relation.fingerprint]
    Builder(connection, {}).build(*changed)


def drop_retired(connection: Connection, views: Iterable[str] = ()) -> None:
    """Drop what no longer has a stored definition, and those of `views` whose definition has changed."""
    for name, kind in connection.execute("SELECT name, kind FROM built_relations").fetchall():
        is_retired = name not in sql_files() or definition(name).is_temporary
        if is_retired or (name in views and not _is_as_defined(connection, definition(name))):
            target = f"main.{name}" if kind == "MACRO" else _stored(connection, name)
            connection.execute(f"DROP {_stored_kind(connection, name) or kind} IF EXISTS {target}")
            connection.execute("DELETE FROM built_relations WHERE name = ?", [name])


def _check_parameters(connection: Connection, relation: Definition) -> None:
    """DuckDB reads an unset variable as NULL."""
    if relation.parameters:
        given = {name for (name,) in connection.execute("SELECT name FROM duckdb_variables()").fetchall()}
        if missing := set(relation.parameters) - given:
            raise ValueError(f"{relation.name} needs the parameters {', '.join(sorted(missing))}, which are not set")


def _has_internal_schema(connection: Connection) -> bool:
    query = "SELECT count(*) FROM duckdb_schemas() WHERE database_name = current_database() AND schema_name = ?"
    return bool(scalar(connection, query, [INTERNAL_SCHEMA]))


def _get_schema(connection: Connection, name: str) -> str:
    is_main = name in sql_files() and definition(name).schema == "main"
    return "main" if is_main or not scalar(connection, "SELECT current_setting('search_path')") else INTERNAL_SCHEMA


def _stored(connection: Connection, name: str) -> str:
    """The name by which a temporary relation does not hide the stored one."""
    database = scalar(connection, "SELECT current_database()").replace('"', '""')
    return f'"{database}".{_get_schema(connection, name)}.{name}'


def _stored_kind(connection: Connection, name: str) -> str | None:
    query = """
        SELECT if(table_type = 'VIEW', 'VIEW', 'TABLE') FROM information_schema.tables
        WHERE lower(table_name) = ? AND table_catalog = current_database() AND table_schema = ?"""
    kind: str | None = scalar(connection, query, [name, _get_schema(connection, name)])
    return kind


def _is_read_only(connection: Connection) -> bool:
    return bool(scalar(connection, "SELECT readonly FROM duckdb_databases() WHERE database_name = current_database()"))


def _is_as_defined(connection: Connection, relation: Definition) -> bool:
    recorded = scalar(connection, "SELECT definition FROM built_relations WHERE name = ?", [relation.name])
    return bool(recorded == relation.fingerprint)


def _refuse_if_users_own(connection: Connection, name: str) -> None:
    query = """
        FROM (
            SELECT schema_name, table_name, comment FROM duckdb_tables()
            UNION SELECT schema_name, view_name, comment FROM duckdb_views()
        )
        WHERE schema_name = 'main' AND lower(table_name) = $name
            AND comment IS NULL AND $name NOT IN (SELECT name FROM built_relations)"""
    if scalar(connection, query, {"name": name}):
        raise ParanormError(
            f"paranorm needs the name {name}, which a relation of your own has: rename that with paranorm sql --write"
        )


def _columns(connection: Connection, query: str) -> dict[str, str]:
    return {name: type_name for name, type_name, *_ in connection.execute(f"DESCRIBE {query}").fetchall()}


def _defined_columns(connection: Connection, relation: Definition) -> dict[str, str]:
    if relation.is_query:
        return _columns(connection, relation.body)
    connection.execute(f"CREATE TEMP TABLE as_defined {relation.body}")
    columns = _columns(connection, "FROM as_defined")
    connection.execute("DROP TABLE as_defined")
    return columns


def _recreate(connection: Connection, relation: Definition, kind: str, kept: str) -> None:
    """Other languages keep their rules and evidence until they are mined again. Their new columns are NULL."""
    name = relation.name
    connection.execute(f"CREATE TEMP TABLE kept_rows AS FROM {name} WHERE {kept}; DROP {kind} {name}")
    _create(connection, relation)
    old, new = _columns(connection, "FROM kept_rows"), _columns(connection, f"FROM {name}")
    carried = {
        column: f'TRY_CAST("{column}" AS {type_name}) AS "{column}"'
        for column, type_name in new.items()
        if column in old and (type_name == old[column] or "STRUCT" not in type_name + old[column])
    }
    required = {row[0] for row in connection.execute(f"DESCRIBE {name}").fetchall() if row[2:5:2] == ("NO", None)}
    # Derived rows that cannot be completed are dropped. Those of the core tables must never be, so there it fails.
    if relation.area == "core" or (carried and required <= carried.keys()):
        connection.execute(f"INSERT INTO {name} BY NAME SELECT {', '.join(carried.values())} FROM kept_rows")
    connection.execute("DROP TABLE kept_rows")


def _create(connection: Connection, relation: Definition) -> None:
    name, body = relation.name if relation.is_temporary else f"{relation.schema}.{relation.name}", relation.body
    if relation.kind == "VIEW":
        body = qualify_names(body, [each for each in relation.dependencies if definition(each).schema != "main"])
    connection.execute(f"CREATE OR REPLACE {relation.kind} {name} {'AS' if relation.is_query else ''} {body}")
    if relation.is_temporary or relation.kind == "MACRO":
        return
    comments = {f"{relation.kind} {name}": relation.description}
    for column in _columns(connection, f"FROM {name}"):
        comments[f'COLUMN {name}."{column}"'] = relation.comment_on(column) or ""
    connection.execute(
        ";".join(f"COMMENT ON {target} IS {duckdb.ConstantExpression(text)}" for target, text in comments.items())
    )


def _record(connection: Connection, relation: Definition) -> None:
    connection.execute("DELETE FROM built_relations WHERE name = ?", [relation.name])
    row = [relation.name, relation.kind, relation.fingerprint]
    connection.execute("INSERT INTO built_relations VALUES (?, ?, ?)", row)
