"""Move relations from the default schema, where formats 1 and 2 have them, to the internal one."""

import re
from collections.abc import Container
from graphlib import TopologicalSorter

from duckdb import ConstantExpression

from paranorm.store.definitions import INTERNAL_SCHEMA, qualify_names
from paranorm.store.rows import Connection

_RELATIONS = """
    SELECT name, kind, sql, comment FROM (
        SELECT database_name, schema_name, table_name AS name, 'TABLE' AS kind, sql, comment FROM duckdb_tables()
        UNION ALL
        SELECT database_name, schema_name, view_name, 'VIEW', sql, comment FROM duckdb_views() WHERE NOT internal
    )
    WHERE database_name = current_database() AND schema_name = 'main'"""
_COLUMN_COMMENTS = """
    SELECT column_name, comment FROM duckdb_columns()
    WHERE database_name = current_database() AND schema_name = 'main' AND table_name = ? AND comment IS NOT NULL"""
_HEAD = re.compile(r"""CREATE (?:TABLE|VIEW) (?:\w+\.)*(?:\w+|"(?:[^"]|"")+")""")


def move_to_internal_schema(connection: Connection, names: Container[str]) -> None:
    """A view that stays, also one of the user's own, is redefined to read the moved relations."""
    relations = {name: rest for name, *rest in connection.execute(_RELATIONS).fetchall()}
    moved = {name for name in relations if name in names}
    views = {name: sql for name, (kind, sql, _) in relations.items() if kind == "VIEW"}
    graph = {
        name: {each for each in re.findall(r"(?:FROM|JOIN) (\w+)", views.get(name, "")) if each in moved} - {name}
        for name in relations
    }
    for name in TopologicalSorter(graph).static_order():
        kind, sql, comment = relations[name]
        qualified = qualify_names(sql, moved) if kind == "VIEW" else sql
        if name not in moved and qualified == sql:
            continue
        target = f"{INTERNAL_SCHEMA if name in moved else 'main'}.{_quote_identifier(name)}"
        column_comments = connection.execute(_COLUMN_COMMENTS, [name]).fetchall()
        connection.execute(f"CREATE OR REPLACE {kind} {target}{_HEAD.sub('', qualified, count=1)}")
        if kind == "TABLE":
            connection.execute(f"INSERT INTO {target} FROM main.{name}")
        comments = {f"COLUMN {target}.{_quote_identifier(column)}": text for column, text in column_comments}
        for subject, text in ({f"{kind} {target}": comment} | comments).items():
            if text is not None:
                connection.execute(f"COMMENT ON {subject} IS {ConstantExpression(text)}")
    for name in moved:
        connection.execute(f"DROP {relations[name][0]} main.{name}")


def _quote_identifier(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
