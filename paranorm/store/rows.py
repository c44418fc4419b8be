"""Small questions to an open database."""

from typing import Any

import duckdb

Connection = duckdb.DuckDBPyConnection


def records(connection: Connection, query: str, parameters: object = None) -> list[dict[str, Any]]:
    result = connection.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def scalar(connection: Connection, query: str, parameters: object = None) -> Any:
    """The first value of the first row, or None where there is no row."""
    rows = connection.execute(query, parameters).fetchall()
    return rows[0][0] if rows else None


def has_relation(connection: Connection, name: str) -> bool:
    query = """
        SELECT count(*) FROM information_schema.tables
        WHERE table_name = ? AND table_schema IN ('main', current_schema())"""
    return bool(scalar(connection, query, [name]))
