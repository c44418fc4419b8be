"""paranorm augment"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from paranorm.cli.commands.translate import From, To
from paranorm.cli.console import note, progress_bar
from paranorm.cli.options import Db, MemoryLimit
from paranorm.counts import counted
from paranorm.lists import comma_list

app = typer.Typer()


@app.command()
def augment(
    source: From = None,
    target: To = None,
    side: Annotated[
        Literal["source", "target", "both"] | None,
        typer.Option(help="Which phrases of the table to paraphrase. Default: source."),
    ] = None,
    collections: Annotated[
        str | None,
        typer.Option(
            metavar="NAMES",
            help="Any of seed, harvested, out-of-table, spelling and edited. "
            "Default: spelling and edited, and seed with --score or the target side.",
        ),
    ] = None,
    score: Annotated[
        Literal["pivprob", "cossim"] | None,
        typer.Option(help="What weighs a paraphrase. Default: pivprob for seeds, cossim for the others."),
    ] = None,
    text: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Make entries only for the phrases of this raw source text.")
    ] = None,
    db: Db = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Add to the phrase table the entries that paraphrases lead to."""
    from paranorm.store.database import writing
    from paranorm.translation import augmentation
    from paranorm.translation.warm_up import prepare_to_translate

    sides = augmentation.SIDES if side == "both" else comma_list(side)
    with writing(db, memory_limit=memory_limit) as connection, progress_bar() as progress:
        summary = augmentation.augment(
            connection,
            source,
            target,
            sides=sides,
            collections=comma_list(collections),
            score=score,
            text=text,
            progress=progress,
        )
        prepare_to_translate(connection, summary.pair.target_lang, progress)
    made = " and ".join(f"{count:,} on the {name} side" for name, count in summary.fabricated.items())
    note(f"{summary.pair}: {counted(summary.original, 'entry')}; fabricated {made}")
    if summary.weights_dropped:
        note("the augmented system's weights were for other settings, and are gone: run paranorm tune again")
