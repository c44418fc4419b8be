"""Measure the features of labelled term deviations in the projects that they are from."""

import gzip
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import duckdb

from paranorm.check.configuration import Configuration
from paranorm.formats.model import Unit
from paranorm.store.rows import records
from paranorm.terminology.evidence import Messages, load_messages
from paranorm.terminology.project import Message
from paranorm.terminology.scope import open_scope
from paranorm.training.labels import Item


def measure_term_features(messages: Messages, langs: set[str]) -> dict[tuple[str, Item], dict[str, float]]:
    """Return the features of every deviation in `langs`, by its locale and item."""
    query = """
        SELECT deviation.lang, unit_index, term, word, map(list(feature), list(value::DOUBLE)) AS features
        FROM referenced_deviations AS deviation JOIN term_features USING (pair_id) GROUP BY ALL"""
    features = {}
    with duckdb.connect() as connection:
        load_messages(connection, messages, "en", langs).build("term_features")
        for row in records(connection, query):
            unit = messages[row["lang"]][row["unit_index"]].unit
            digest = hashlib.sha256(f"{unit.key}\0{unit.source}\0{unit.text}".encode(errors="replace")).hexdigest()
            features[row["lang"], Item(row["word"], row["term"], digest[:12])] = row["features"]
    return features


def read_projects(directory: Path, names: set[str]) -> Iterator[tuple[str, Messages]]:
    """`directory` is one of the projects `names`, or holds the messages of several as PROJECT.en-LANG.tsv.gz."""
    if directory.name in names:
        yield directory.name, open_scope([directory], Configuration(), {}).read_project().messages
    for name in sorted(names):
        messages: defaultdict[str, list[Message]] = defaultdict(list)
        message_ids: dict[str, int] = {}
        for path in sorted(directory.glob(f"{name}.en-*.tsv.gz")):
            lang = path.name.split(".")[1].removeprefix("en-")
            with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
                for source, text in (line.removesuffix("\n").split("\t") for line in file):
                    if source != text:
                        message_id = message_ids.setdefault(source, len(message_ids))
                        messages[lang].append(Message(path, lang, message_id, Unit(source, text, source=source), None))
        if messages:
            yield name, messages
