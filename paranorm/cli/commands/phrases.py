"""paranorm phrases"""

from pathlib import Path
from typing import Annotated

import typer

from paranorm.cli.commands.align import LangPair
from paranorm.cli.console import note, progress_bar
from paranorm.cli.options import Db, MemoryLimit
from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.lists import comma_list

app = typer.Typer()


@app.command()
def phrases(
    langs: LangPair = None,
    aligners: Annotated[
        str | None, typer.Option(metavar="NAMES", help="The stored alignments to use. Default: the union of all.")
    ] = None,
    max_length: Annotated[int | None, typer.Option(help="Most words in a phrase, up to 8. Default: 7.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Keep only pairs that pass Fisher's exact test.")] = False,
    import_file: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Store this Moses table instead of extracting.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the stored table for Moses instead of extracting.")
    ] = None,
    scores_only: Annotated[bool, typer.Option("--scores-only", help="Export without links and counts.")] = False,
    db: Db = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Extract and score phrase pairs from the stored alignments, or import or export a Moses table."""
    from paranorm.files import database_path
    from paranorm.output import write_output
    from paranorm.paraphrases import moses, phrase_table
    from paranorm.paraphrases.workspace import bound_memory
    from paranorm.store.database import reading, writing

    if sum(map(bool, (aligners or prune or max_length is not None, import_file, export))) > 1:
        raise ParanormError("extracting (--aligners, --max-length, --prune), --import and --export are separate runs")
    if scores_only and not export:
        raise ParanormError("--scores-only needs --export")
    pair = comma_list(langs)
    if export:
        with reading(db) as connection, write_output(export, inputs=[database_path(db)]) as path:
            bound_memory(connection, memory_limit)
            count = moses.write_moses(connection, path, pair, full=not scores_only)
        note(f"wrote {counted(count, 'phrase pair')}")
        return
    with writing(db, create=bool(import_file)) as connection, progress_bar() as progress:
        bound_memory(connection, memory_limit)
        if import_file:
            summaries = [moses.import_moses(connection, import_file, pair)]
        else:
            summaries = phrase_table.build_phrase_tables(
                connection,
                pair,
                aligners=comma_list(aligners),
                max_length=phrase_table.DEFAULT_LENGTH if max_length is None else max_length,
                prune=prune,
                progress=progress,
            )
    for summary in summaries:
        pruned = f" kept of {summary.extracted:,}" if prune else ""
        note(f"{summary.pair}: {counted(summary.kept, 'phrase pair')}{pruned}")
