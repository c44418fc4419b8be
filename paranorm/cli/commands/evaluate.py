"""paranorm evaluate"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from paranorm.cli import options
from paranorm.cli.console import note, progress_bar
from paranorm.cli.rule_source import Decisions, find_normalizer
from paranorm.counts import counted
from paranorm.errors import ParanormError

app = typer.Typer()


@app.command()
def evaluate(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Held-out pairs, in any format that load reads.")
    ] = None,
    langs: Annotated[str | None, typer.Option(metavar="CODES", help="Languages of the columns, as for load.")] = None,
    columns: Annotated[str | None, typer.Option(metavar="NAMES", help="Each language's column, as for load.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The files' encoding, as for load.")] = None,
    format: Annotated[str | None, typer.Option(metavar="NAME", help="The files' format, as for load.")] = None,
    check: Annotated[bool, typer.Option(help="Refuse columns that look wrong, as load does.")] = True,
    sample: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write random rewrites to label, as .xlsx, .csv or .tsv.")
    ] = None,
    sample_size: Annotated[int, typer.Option(min=1, max=10**6, help="Rewrites in the sample.")] = 100,
    seed: Annotated[int, typer.Option(help="Another seed draws another sample.")] = 0,
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Instead, read a labelled sample and print its precision.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    db: options.Db = None,
    rules: options.Rules = None,
    lang: options.Lang = None,
    min_confidence: options.MinConfidence = 0.0,
    decisions: Decisions = None,
) -> None:
    """Measure the rules on held-out pairs: applied ratio, merge rate and vocabulary reduction."""
    if labels:
        if files or sample:
            raise ParanormError("--labels reads a labelled sample alone: give it no other file")
        from paranorm.evaluation.labels import read_labels

        _print(read_labels(labels), as_json)
        return
    if not files:
        raise ParanormError("name a file of held-out pairs, or a labelled sample with --labels")
    from paranorm.evaluation.sample import check_sample_path, write_sample
    from paranorm.evaluation.scores import held_out

    if sample:
        check_sample_path(sample)
    normalizer = find_normalizer(db, rules, lang, min_confidence, decisions)
    reading = {"langs": langs, "columns": columns, "encoding": encoding, "format": format, "check": check}
    with progress_bar() as progress, held_out(files, normalizer, note, progress=progress, **reading) as measured:
        connection, scores = measured
        written = write_sample(connection, sample, sample_size, seed) if sample else 0
    _print(scores, as_json)
    if sample:
        note(
            f"Wrote {counted(written, 'rewrite')} to {sample}. Label each same, dif, sem or syn, "
            f"then run paranorm evaluate --labels {sample}"
        )


def _print(figures: Any, as_json: bool) -> None:
    print(json.dumps(asdict(figures)) if as_json else figures)
