"""normalize(text) and matching_key(text), for a user's own DuckDB connection."""

from paranorm.files import StrPath
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import RuleSet
from paranorm.filter.streams.batches import normalize_column
from paranorm.store.database import Connection
from paranorm.store.functions import register_function


def register(
    connection: Connection, rules: Normalizer | RuleSet | StrPath, name: str | None = None, *, key: bool = False
) -> None:
    """Give `connection` the SQL function normalize or, with `key`, matching_key; or the same under `name`.

    `rules` is a Normalizer, or what one takes. NULL stays NULL.
    """
    normalizer = rules if isinstance(rules, Normalizer) else Normalizer(rules)
    convert, usual_name = (normalizer.keys, "matching_key") if key else (normalizer.normalize_all, "normalize")
    register_function(
        connection, name or usual_name, lambda texts: normalize_column(convert, texts), ["VARCHAR"], "VARCHAR"
    )
