"""paranorm align"""

from pathlib import Path
from typing import Annotated

import typer

from paranorm.cli.console import note, progress_bar
from paranorm.cli.options import Db, MemoryLimit
from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.lists import comma_list

app = typer.Typer()

LangPair = Annotated[
    str | None,
    typer.Option(metavar="SOURCE,TARGET", help="The language pair, in the order that files have it. Default: all."),
]


@app.command()
def align(
    langs: LangPair = None,
    models: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES", help="eflomal models, each stored apart: ibm1, hmm, fertility. Default: fertility."
        ),
    ] = None,
    samplers: Annotated[int, typer.Option(min=1, max=64, help="eflomal's samplers: fewer is faster and noisier.")] = 3,
    again: Annotated[bool, typer.Option("--again", help="Align even what is aligned already.")] = False,
    import_file: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Store these Pharaoh links instead of aligning.")
    ] = None,
    reverse: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The other direction's links, source position first too, to symmetrize."),
    ] = None,
    name: Annotated[str, typer.Option(help="The aligner name under which imported links are stored.")] = "imported",
    export_words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the words as input for another aligner instead.")
    ] = None,
    db: Db = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Word-align the loaded parallel text, or import links from another aligner."""
    from paranorm.paraphrases import alignment
    from paranorm.store.database import writing

    if reverse and not import_file:
        raise ParanormError("--reverse needs --import, with the forward links")
    if sum(map(bool, (models, import_file, export_words))) > 1:
        raise ParanormError("choose one of --models, --import and --export-words")
    pair = comma_list(langs)
    with writing(db, memory_limit=memory_limit) as connection, progress_bar() as progress:
        if export_words:
            note(f"wrote {counted(alignment.export_words(connection, export_words, langs=pair), 'sentence pair')}")
            return
        if import_file:
            summaries = [alignment.import_alignment(connection, import_file, reverse, langs=pair, name=name)]
        else:
            summaries = alignment.align(
                connection, pair, models=comma_list(models), samplers=samplers, again=again, progress=progress
            )
    for summary in summaries:
        done = f"{counted(summary.sentence_pairs, 'sentence pair')} aligned ({summary.aligner})"
        note(f"{summary.pair}: {done if summary.aligner else 'already aligned; --again aligns it anew'}")
