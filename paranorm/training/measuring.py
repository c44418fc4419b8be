"""Read the features of labelled rules, variants and keys from a mined database."""

from collections.abc import Sequence

from paranorm.store.definitions import definition
from paranorm.store.relations import Builder
from paranorm.store.rows import Connection
from paranorm.training.labels import Item, Task

_RELATIONS = {
    Task.RULES: "rule_label_features",
    Task.VARIANTS: "variant_label_features",
    Task.KEYS: "key_label_features",
}


def measure_features(connection: Connection, task: Task, lang: str, items: Sequence[Item]) -> list[dict[str, float]]:
    """An item that was not scored, or that a veto stops, has no features."""
    import pyarrow

    name = _RELATIONS[task]
    stored = [each for each in definition(name).dependencies if not definition(each).is_temporary]
    builder = Builder(connection, {"lang": lang}, keep=stored)
    builder.build("labelled_items")
    rows = [
        {"id": index, "minor": item.wording, "major": item.other, "left": left or None, "right": right or None}
        for index, item in enumerate(items)
        for left, _, right in [item.location.partition(" ")]
    ]
    if rows:
        connection.from_arrow(pyarrow.Table.from_pylist(rows)).insert_into("labelled_items")
    builder.build(name)
    features: list[dict[str, float]] = [{} for _ in items]
    for index, feature, value in connection.execute(f"FROM {name}").fetchall():
        features[index][feature] = value
    return features
