"""bin/fit-weights"""

import csv
import sys
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from paranorm.cli.tables import format_records
from paranorm.output import write_text
from paranorm.store.database import reading
from paranorm.store.rules import rule_languages
from paranorm.store.weights import get_weights_path, read_weights
from paranorm.training.labels import Item, Label, Task, get_labels_path, read_labels, write_labels
from paranorm.training.measuring import measure_features
from paranorm.training.regression import Regression
from paranorm.training.sampling import draw_uses
from paranorm.training.term_labels import measure_term_features, read_projects

app = typer.Typer(add_completion=False)

_CONFIDENCE_EDGES = (0, 0.5, 0.7, 0.8, 0.9, 0.93, 0.97, 1)


@app.callback(invoke_without_command=True)
def fit_weights(
    context: typer.Context,
    tasks: Annotated[list[Task] | None, typer.Option("--task", help="Default: all.")] = None,
    ablate: Annotated[bool, typer.Option("--ablate", help="Also print each feature's ablation loss.")] = False,
) -> None:
    """Fit db/training/weights.tsv to the labels, and print the calibration on held-out pairs."""
    if context.invoked_subcommand:
        return
    weights = {task: read_weights(task) for task in Task}
    for task in tasks or Task:
        regression = Regression(read_labels(get_labels_path(task)))
        weights[task], confidences = regression.fit_weights(), regression.predict_held_out()
        bands = [(low < confidences) & (confidences <= high) for low, high in pairwise(_CONFIDENCE_EDGES)]
        calibration = [
            {
                task.value: int(band.sum()),
                "confidence": confidences[band].mean(),
                "positive": regression.outcomes[band].mean(),
            }
            for band in bands
            if band.any()
        ]
        print(format_records(calibration))
        if ablate:
            losses = regression.measure_ablation_losses()
            print(
                format_records(
                    [{"feature": name, "weight": weights[task][name], "nats": losses[name]} for name in losses]
                )
            )
    lines = (f"{task}\t{name}\t{weight:.3f}\n" for task in Task for name, weight in weights[task].items())
    write_text(get_weights_path(), "".join(["task\tfeature\tweight\n", *lines]), find_loss=None)


@app.command("measure")
def measure_source(source: str, db: Path) -> None:
    """Read the features of a source's labels again, for each language that its database has mined."""
    with reading(db) as connection:
        for task in (Task.RULES, Task.VARIANTS, Task.KEYS):
            groups: defaultdict[tuple[str, str], list[Label]] = defaultdict(list)
            for label in read_labels(get_labels_path(task)):
                groups[label.source, label.lang].append(label)
            for lang in rule_languages(connection):
                labels = groups[source, lang]
                measured = measure_features(connection, task, lang, [label.item for label in labels])
                labels[:] = [label._replace(features=each) for label, each in zip(labels, measured, strict=True)]
            write_labels(get_labels_path(task), [label for labels in groups.values() for label in labels])


@app.command("measure-terms")
def measure_terms(directory: Path) -> None:
    """Measure the labelled terms of a project again, or of the PROJECT.en-LANG.tsv.gz files in a directory."""
    labels = read_labels(get_labels_path(Task.TERMS))
    for project, messages in read_projects(directory, {label.source for label in labels}):
        features = measure_term_features(messages, {label.lang for label in labels if label.source == project})
        labels = [
            label._replace(features=features.get((label.lang, label.item), {})) if label.source == project else label
            for label in labels
        ]
    write_labels(get_labels_path(Task.TERMS), labels)


@app.command("sample")
def sample_rewrites(
    source: str, db: Path, lang: str, text: Path, size: Annotated[int, typer.Option(min=1)] = 300, seed: int = 0
) -> None:
    """Print rewrites of unseen text to label. Add the rows to rules.tsv without the excerpt, and measure."""
    with reading(db) as connection:
        lines = text.read_text(encoding="utf-8").split("\n")
        uses = draw_uses(connection, lang, lines, read_weights(Task.RULES), size, seed)
    writer = csv.writer(sys.stdout, dialect="excel-tab", lineterminator="\n")
    writer.writerow(["source", "lang", *Item._fields, "label", "excerpt"])
    writer.writerows([source, lang, *use.item, "", use.excerpt] for use in uses)


if __name__ == "__main__":
    app(prog_name="bin/fit-weights")
