"""Apply a Normalizer to a column of a Spark DataFrame."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

import pyarrow

from paranorm.errors import MissingExtraError
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.streams.batches import normalize_column
from paranorm.filter.streams.blocks import decode, encode

if TYPE_CHECKING:
    from pyspark.sql import SparkSession
    from pyspark.sql._typing import UserDefinedFunctionLike


def spark_udf(spark: SparkSession, normalizer: Normalizer, *, key: bool = False) -> UserDefinedFunctionLike:
    """A function of one string column, which gives its standard wording or, with `key`, its matching key.

    The rules are broadcast, so each worker receives and compiles them once.
    """
    try:
        from pyspark.sql.functions import arrow_udf  # type: ignore[attr-defined]
    except ImportError:
        raise MissingExtraError("spark", "Normalizing on Spark") from None

    broadcast = spark.sparkContext.broadcast(normalizer)

    def normalize(texts: pyarrow.Array) -> pyarrow.Array:
        return _convert_strings(broadcast.value.keys if key else broadcast.value.normalize_all, texts)

    return cast("UserDefinedFunctionLike", arrow_udf(normalize, "string"))


def _convert_strings(convert: Callable[[list[str]], list[str]], texts: pyarrow.Array) -> pyarrow.Array:
    """Spark's strings are bytes, which need not be UTF-8. Those that are not pass through."""
    values = [None if data is None else decode(data) for data in texts.cast(pyarrow.large_binary()).to_pylist()]
    results = [None if text is None else encode(text) for text in normalize_column(convert, values)]
    return pyarrow.array(results, pyarrow.binary()).view(pyarrow.string())
