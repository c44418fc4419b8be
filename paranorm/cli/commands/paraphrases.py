"""paranorm paraphrases"""

from typing import Annotated

import typer

from paranorm.cli.console import note, progress_bar
from paranorm.cli.options import Db, MemoryLimit
from paranorm.counts import counted
from paranorm.lists import comma_list

app = typer.Typer()


@app.command()
def paraphrases(
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language. Default: each that has a phrase table.")
    ] = None,
    pivots: Annotated[str | None, typer.Option(metavar="CODES", help="Pivot languages. Default: all.")] = None,
    min_piv_prob: Annotated[float, typer.Option(min=0, max=1, help="Least PivProb of a seed: th_p.")] = 0.01,
    min_cos_sim: Annotated[float, typer.Option(min=0, max=1, help="Least CosSim of a seed: th_s.")] = 0.1,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Least score of any pair. Lower gives more pairs, and more wrong ones.")
    ] = 0.6,
    min_support: Annotated[int, typer.Option(min=0, help="Least number of times that the corpus shows a seed.")] = 2,
    max_length: Annotated[int, typer.Option(help="Most words on either side of a pair, up to 8.")] = 4,
    db: Db = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Build the seed, harvested and out-of-table paraphrase collections from the phrase tables."""
    from paranorm.paraphrases.collections import Thresholds, build_paraphrases
    from paranorm.paraphrases.workspace import bound_memory
    from paranorm.store.database import writing

    thresholds = Thresholds(min_piv_prob, min_cos_sim, min_score, min_support, max_length)
    with writing(db) as connection, progress_bar() as progress:
        bound_memory(connection, memory_limit)
        summaries = build_paraphrases(connection, lang, comma_list(pivots), thresholds, progress)
    for summary in summaries:
        note(
            f"{summary.lang}: {summary.seed:,} seed and {counted(summary.harvested, 'harvested pair')}, "
            f"{summary.out_of_table:,} of them out-of-table"
        )
