"""Room for the large steps: a bound on memory, and scratch files."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from paranorm import scratch
from paranorm.store.database import Connection, scalar
from paranorm.store.definitions import in_folder

DEFAULT_MEMORY_BYTES = 5 * 10**9
# What Python, its libraries and a batch of sentences take besides DuckDB; and the least that is left to DuckDB.
_PYTHON_BYTES, _LEAST_BYTES = 6 * 10**8, 10**9


def database_file(connection: Connection) -> Path:
    return Path(scalar(connection, "SELECT path FROM duckdb_databases() WHERE database_name = current_database()"))


def scratch_folder(connection: Connection) -> AbstractContextManager[Path]:
    """Beside the database, where DuckDB spills too: the system's temporary folder may be in memory."""
    return scratch.scratch_folder(database_file(connection).parent)


def drop_temporary(connection: Connection, folder: str) -> None:
    """Free the temporary relations that the files of sql/`folder` made."""
    for relation in in_folder(folder):
        if relation.is_temporary:
            connection.execute(f"DROP {relation.kind.removeprefix('TEMP ')} IF EXISTS temp.{relation.name}")


def bound_memory(connection: Connection, limit: str | None) -> None:
    """Share `limit` between DuckDB and Python.

    Without one DuckDB would take most of a large machine before it spills, though these steps gain little.
    """
    if limit:
        connection.execute("SET memory_limit = ?", [limit])
        given = scalar(connection, "SELECT try(parse_formatted_bytes(current_setting('memory_limit')))")
        if given and given > _LEAST_BYTES:
            connection.execute("SET memory_limit = ?", [f"{max(given - _PYTHON_BYTES, _LEAST_BYTES)}B"])
    elif os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") > 2 * DEFAULT_MEMORY_BYTES:
        connection.execute("SET memory_limit = ?", [f"{DEFAULT_MEMORY_BYTES}B"])
