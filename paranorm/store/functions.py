"""Register Python functions that SQL calls on a batch of rows at a time."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any

import duckdb
import duckdb.func
import pyarrow

from paranorm.store.rows import Connection


def register_function(
    connection: Connection, name: str, function: Callable[..., Sequence[Any]], parameters: list[str], returns: str
) -> None:
    """`function` takes one list per parameter and returns one list. Types are DuckDB's; NULL is None both ways."""
    result_type = connection.sql(f"SELECT NULL::{returns}").to_arrow_table().schema[0].type
    one_at_a_time = threading.Lock()

    @wraps(function)  # DuckDB counts the parameters
    def on_batch(*columns: pyarrow.Array) -> pyarrow.Array:
        # DuckDB calls from several threads, which a tagger that loads its lexicon on first use does not survive.
        with one_at_a_time:
            return pyarrow.array(function(*(column.to_pylist() for column in columns)), result_type)

    with suppress(duckdb.InvalidInputException):
        connection.remove_function(name)
    connection.create_function(
        name,
        on_batch,
        [duckdb.sqltype(parameter) for parameter in parameters],
        duckdb.sqltype(returns),
        type=duckdb.func.PythonUDFType.ARROW,
        null_handling=duckdb.func.FunctionNullHandling.SPECIAL,
        side_effects=True,  # keeps the optimizer from copying the call into a filter, where it would run twice
    )
