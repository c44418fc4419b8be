"""paranorm lookup"""

import json
import sys
from typing import Annotated, Any, Literal

import typer

from paranorm.cli.console import note
from paranorm.cli.options import Db
from paranorm.cli.tables import table_lines
from paranorm.text.boundaries import join_words

app = typer.Typer()

_SCORES = ("score", "piv_prob", "cos_sim")


@app.command()
def lookup(
    phrase: Annotated[list[str], typer.Argument(metavar="PHRASE", help="A word or phrase.")],
    lang: Annotated[str | None, typer.Option(metavar="CODE", help="Its language. Default: any.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="Most paraphrases to list.")] = 20,
    format_name: Annotated[Literal["table", "json"], typer.Option("--format", help="How to print them.")] = "table",
    db: Db = None,
) -> None:
    """List the paraphrases of a phrase, best first, with their scores and pivots."""
    from paranorm.paraphrases.lookup import look_up
    from paranorm.store.database import reading
    from paranorm.store.lifecycle import notes_on
    from paranorm.store.stages import PARAPHRASES

    with reading(db) as connection:
        rows = look_up(connection, " ".join(phrase), lang)[:limit]
        for warning in notes_on(connection, PARAPHRASES, lang):
            note(warning)
    if not rows:
        note("no paraphrases found")
    if format_name == "json":
        sys.stdout.buffer.write(json.dumps(rows, ensure_ascii=False, indent=2).encode() + b"\n")
    elif rows:
        names = ["paraphrase", *_SCORES, "collection", "pivots", "evidence"]
        lines = table_lines(names, list(map(_cells, rows)), [name in _SCORES for name in names])
        sys.stdout.buffer.writelines(map(str.encode, lines))


def _cells(row: dict[str, Any]) -> list[str]:
    return [
        join_words(row["paraphrase"].split(" ")),
        *("" if row[name] is None else f"{row[name]:.3f}" for name in _SCORES),
        "out-of-table" if row["out_of_table"] else row["collection"],
        ",".join(row["pivots"]),
        row["pattern"] or " / ".join(join_words(words.split(" ")) for words in row["translations"]),
    ]
