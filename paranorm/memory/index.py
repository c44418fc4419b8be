"""The index of the loaded sentences by their keys."""

from collections.abc import Sequence

from paranorm.filter.keys.keyer import Keyer
from paranorm.store.definitions import definition, digest
from paranorm.store.lifecycle import is_current, record_build
from paranorm.store.relations import Builder
from paranorm.store.rows import Connection
from paranorm.store.stages import KEY_INDEX


def lookup_keys(keyer: Keyer, texts: Sequence[str]) -> list[str]:
    """A text of mere punctuation has an empty key, and matches only itself."""
    return [key or text.strip() for key, text in zip(keyer.keys(texts), texts, strict=True)]


def has_index(connection: Connection, lang: str, keyer: Keyer) -> bool:
    return is_current(connection, KEY_INDEX, [lang], _made_by(keyer))


def store_index(connection: Connection, lang: str, keyer: Keyer) -> None:
    _builder(connection, lang, keyer).build("sentence_keys")
    record_build(connection, KEY_INDEX, [lang], _made_by(keyer))


def make_temporary_index(connection: Connection, lang: str, keyer: Keyer) -> None:
    """For a database that cannot be written to. It hides the stored index from this connection."""
    _builder(connection, lang, keyer).build("covers")
    connection.execute(f"CREATE TEMP TABLE sentence_keys AS {definition('sentence_keys').body}")


def _builder(connection: Connection, lang: str, keyer: Keyer) -> Builder:
    from paranorm.store.functions import register_function  # pyarrow would double the time of a lookup

    register_function(connection, "lookup_key", lambda texts: lookup_keys(keyer, texts), ["VARCHAR"], "VARCHAR")
    return Builder(connection, {"lang": lang})


def _made_by(keyer: Keyer) -> str:
    return digest([keyer.signature, definition("sentence_keys").code])
