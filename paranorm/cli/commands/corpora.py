"""paranorm corpora"""

import sys
from typing import Annotated

import typer

from paranorm.cli.console import note
from paranorm.cli.options import Db
from paranorm.cli.tables import table_lines

app = typer.Typer()
corpora = typer.Typer()
app.add_typer(corpora, name="corpora")


@corpora.callback(invoke_without_command=True)
def show(context: typer.Context, db: Db = None) -> None:
    """List the loaded corpora, or remove some."""
    context.obj = db
    if context.invoked_subcommand:
        return
    from paranorm.corpus.catalog import list_corpora

    rows = [
        (str(one.corpus_id), ",".join(one.langs), str(one.row_count), f"{one.loaded_at:%Y-%m-%d %H:%M}", one.name)
        for one in list_corpora(db)
    ]
    header = ("id", "languages", "rows", "loaded (UTC)", "name")
    sys.stdout.writelines(table_lines(header, rows, [name in ("id", "rows") for name in header]))


@corpora.command()
def remove(
    context: typer.Context,
    names: Annotated[
        list[str],
        typer.Argument(metavar="NAME_OR_ID", help="Corpora, as paranorm corpora lists them. In a name, * is any text."),
    ],
    db: Db = None,
) -> None:
    """Remove corpora. Rules stay as they are until the next paranorm mine."""
    from paranorm.corpus.catalog import remove_corpora

    first, *others = remove_corpora(names, db or context.obj)
    removed = f"{len(others) + 1:,} corpora" if others else f"corpus {first.corpus_id}, {first.name}"
    note(f"removed {removed}; mine again to update rules")
