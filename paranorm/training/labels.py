"""The label files in db/training, one a task. All labels are model-labelled, and keep their item's features."""

import csv
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from paranorm.files import bundled
from paranorm.output import write_output


class Task(StrEnum):
    RULES = "rules"
    VARIANTS = "variants"
    KEYS = "keys"
    TERMS = "terms"


class Item(NamedTuple):
    """What is labelled.

    For rules and keys, `wording` would become `other`, and `location` is the word before and the word after, with a
    space between them; a wildcard is empty. For terms, `wording` translates the term `other` in the unit whose digest
    is `location`. Variants have no location.
    """

    wording: str
    other: str
    location: str = ""


class Label(NamedTuple):
    source: str
    lang: str
    item: Item
    # safe, loose or wrong for a rule; right, harmless or wrong otherwise.
    label: str
    # Empty where a constraint stops the item. The label is kept, since the next model may score it.
    features: Mapping[str, float] = {}

    @property
    def is_positive(self) -> bool:
        return self.label in ("safe", "right")


_KEY_COLUMNS = ("source", "lang", *Item._fields, "label")


def get_labels_path(task: Task) -> Path:
    return bundled("db") / f"training/{task}.tsv"


def read_labels(path: Path) -> list[Label]:
    """A column whose name ends in = is categorical: the value `folder` under `term=` is the feature `term=folder`."""
    labels = []
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, dialect="excel-tab"):
            source, lang, *item, label = map(row.pop, _KEY_COLUMNS)
            features = dict(
                (name + value, 1.0) if name.endswith("=") else (name, float(value))
                for name, value in row.items()
                if value
            )
            labels.append(Label(source, lang, Item(*item), label, features))
    return labels


def write_labels(path: Path, labels: Sequence[Label]) -> None:
    rows = []
    for source, lang, item, label, features in sorted(labels, key=lambda each: each[:4]):
        row = dict(zip(_KEY_COLUMNS, (source, lang, *item, label), strict=True))
        for feature, value in features.items():
            name, separator, category = feature.partition("=")
            row[name + separator] = category or (f"{value:.3g}" if value else "")
        rows.append(row)
    columns = [*_KEY_COLUMNS, *sorted(set().union(*rows).difference(_KEY_COLUMNS))]
    with write_output(path, find_loss=None) as temporary, temporary.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, dialect="excel-tab", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
