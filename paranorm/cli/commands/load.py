"""paranorm load"""

from typing import Annotated

import typer

from paranorm.cli.console import note, progress_bar
from paranorm.cli.options import Db, MemoryLimit

app = typer.Typer()


@app.command()
def load(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Corpus files, folders, archives or http(s) URLs; - is standard input."),
    ],
    langs: Annotated[
        str | None,
        typer.Option(
            metavar="CODES",
            help="Languages of the columns, or of aligned files, in order: en,ja. Optional where the files say them.",
        ),
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="NAMES", help="The column of each language, by name or by number from 1.")
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Such as cp1252. Naming utf-8 skips the lines that are not UTF-8."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="tsv, csv, bars, text, xlsx, jsonl, parquet, mo, conllu, tatoeba, or a locale or document format "
            "such as po, json or markdown. Default: detect.",
        ),
    ] = None,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="The text is words separated by spaces.")] = False,
    tagged: Annotated[bool, typer.Option("--tagged", help="The text is word/TAG, word_TAG or word|TAG.")] = False,
    tokenized_in: Annotated[str | None, typer.Option(metavar="CODES", help="--tokenized, for these languages.")] = None,
    tagged_in: Annotated[str | None, typer.Option(metavar="CODES", help="--tagged, for these languages.")] = None,
    check: Annotated[bool, typer.Option(help="Refuse columns that look like ids or like another language.")] = True,
    db: Db = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Load parallel or monolingual text into the database."""
    from paranorm.corpus import loading

    with progress_bar() as progress:
        loaded = loading.load(
            files,
            langs=langs,
            db=db,
            columns=columns,
            encoding=encoding,
            format=format,
            tokenized=tokenized_in or tokenized,
            tagged=tagged_in or tagged,
            check=check,
            memory_limit=memory_limit,
            progress=progress,
        )
    note(str(loaded))
