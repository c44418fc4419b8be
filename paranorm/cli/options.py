"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Db = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The database. Default: $PARANORM_DB, then paranorm.duckdb.")
]
Lang = Annotated[str | None, typer.Option(metavar="CODE", help="The language. Optional where there is only one.")]
MemoryLimit = Annotated[
    str | None, typer.Option(metavar="SIZE", help="Memory for DuckDB, such as 2GB; past it, work spills to disk.")
]
Rules = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PACK_OR_FILE", help="A starter pack such as en, a compiled file or a phrase list. Repeatable."
    ),
]
MinConfidence = Annotated[float, typer.Option(min=0, max=1, help="Use only rules of at least this confidence.")]
