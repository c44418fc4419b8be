"""Insert segments on a second thread, while the first reads on."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import pyarrow

from paranorm.store.database import Connection, scalar

# DuckDB's row group: a whole one goes straight to the file, where a part would wait in memory for the commit.
_ROWS_AT_ONCE = 122_880
_BYTES_AT_ONCE = 2**26
# DuckDB keeps what it has written in memory up to its limit, which a load gains nothing from.
_CACHE = "384MB"


class Inserter:
    def __init__(self, connection: Connection, thread: ThreadPoolExecutor, table_name: str) -> None:
        self._table_name = table_name
        self._connection = connection
        self._thread = thread
        self._waiting: list[pyarrow.Table] = []
        self._row_count = self._byte_count = 0
        self._running: Future[None] | None = None

    def add(self, segments: pyarrow.Table) -> None:
        self._waiting.append(segments)
        self._row_count += len(segments)
        self._byte_count += segments.get_total_buffer_size()
        if self._row_count >= _ROWS_AT_ONCE or self._byte_count >= _BYTES_AT_ONCE:
            self._start(self._row_count - self._row_count % _ROWS_AT_ONCE or self._row_count)

    def finish(self) -> None:
        if self._waiting:
            self._start(self._row_count)
        self._wait()

    def _start(self, rows: int) -> None:
        table = pyarrow.concat_tables(self._waiting, promote_options="default")
        self._waiting = [table[rows:]] if rows < len(table) else []
        self._row_count = len(table) - rows
        self._byte_count = sum(rest.get_total_buffer_size() for rest in self._waiting)
        self._wait()
        self._running = self._thread.submit(self._insert, table[:rows])

    def _wait(self) -> None:
        if self._running:
            self._running.result()

    def _insert(self, incoming: pyarrow.Table) -> None:
        # DuckDB finds the variable by its name. A registered table would stay in memory until the commit.
        self._connection.execute(f"INSERT INTO {self._table_name} BY NAME FROM incoming").fetchall()


class Inserters(NamedTuple):
    segments: Inserter
    translation_units: Inserter


@contextmanager
def inserting(connection: Connection, memory_limit: str | None) -> Iterator[Inserters]:
    """The connection must be left alone until the block ends."""
    usual_limit = scalar(connection, "SELECT current_setting('memory_limit')")
    connection.execute("SET memory_limit = ?", [memory_limit or _CACHE])
    # Compressing the text would take as long as all the rest of a load.
    connection.execute("SET disabled_compression_methods = 'fsst,dict_fsst'")
    with ThreadPoolExecutor(1) as thread:
        inserters = Inserters(*(Inserter(connection, thread, name) for name in Inserters._fields))
        yield inserters
        for inserter in inserters:
            inserter.finish()
    connection.execute("SET memory_limit = ?", [usual_limit])
