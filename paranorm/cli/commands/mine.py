"""paranorm mine"""

import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from paranorm.cli import options
from paranorm.cli.console import note, progress_bar
from paranorm.lists import comma_list
from paranorm.mining.settings import Method, Thresholds
from paranorm.progress import silent

app = typer.Typer()


@app.command()
def mine(
    lang: options.Lang = None,
    pivots: Annotated[
        str | None, typer.Option(metavar="CODES", help="Pivot languages, such as ja,fr. Default: all.")
    ] = None,
    method: Annotated[
        Method, typer.Option(help="adaptive gives each rule the context that it needs; paper is the 2002 method.")
    ] = Method.ADAPTIVE,
    phrases: Annotated[
        bool | None,
        typer.Option(
            help="Learn from word alignments too, running align, phrases and paraphrases where they are missing or "
            "out of date. Default: use what they have made."
        ),
    ] = None,
    tag: Annotated[bool, typer.Option(help="Tell words apart by part of speech, where there are tags.")] = True,
    min_words: Annotated[
        int, typer.Option(min=1, help="Skip shorter sentences, but not labels, which have no closing punctuation.")
    ] = Thresholds.min_words,
    max_variants: Annotated[
        int, typer.Option(min=1, help="Drop sentence pairs with more variant words in either sentence.")
    ] = Thresholds.max_variants,
    max_group_size: Annotated[
        int, typer.Option(min=2, help="DP-match only this many sentences of a group, the most frequent.")
    ] = Thresholds.max_group_size,
    min_groups: Annotated[
        int, typer.Option(min=1, help="Groups that a pair needs in the paper method.")
    ] = Thresholds.min_groups,
    min_ratio: Annotated[
        float, typer.Option(min=0, max=1, help="Co-occurrence ratio that a pair needs in the paper method.")
    ] = Thresholds.min_ratio,
    min_support: Annotated[
        int, typer.Option(min=1, help="Independent sentence pairs that a pair needs in the adaptive method.")
    ] = Thresholds.min_support,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Confidence that a rule needs in the adaptive method.")
    ] = Thresholds.min_confidence,
    classes: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="More word classes to preserve, one a line: name, colon, words."),
    ] = None,
    review: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A decisions file of pairs: block vetoes one, and prefer vouches for it."),
    ] = None,
    db: options.Db = None,
    memory_limit: options.MemoryLimit = None,
    threads: Annotated[int | None, typer.Option(min=1, help="Threads for DuckDB. Default: one a core.")] = None,
    verbose: Annotated[bool, typer.Option("--verbose", help="Log each relation, with its rows and time.")] = False,
    keep_intermediate: Annotated[
        bool,
        typer.Option("--keep-intermediate", help="Store the temporary relations in the schema paranorm_intermediate."),
    ] = False,
) -> None:
    """Learn a language's rules from the loaded corpora, replacing its earlier ones."""
    from paranorm.mining.mine import mine

    thresholds = Thresholds(min_words, max_variants, max_group_size, min_groups, min_ratio, min_support, min_confidence)
    if verbose:
        logger = logging.getLogger("paranorm")
        logger.addHandler(logging.StreamHandler())
        logger.setLevel(logging.INFO)
    with nullcontext(silent) if verbose else progress_bar() as progress:
        summary = mine(
            lang,
            db=db,
            pivots=comma_list(pivots),
            method=method,
            phrases=phrases,
            tag=tag,
            thresholds=thresholds,
            class_files=classes or (),
            review=review,
            memory_limit=memory_limit,
            threads=threads,
            keep_intermediate=keep_intermediate,
            progress=progress,
        )
    note(str(summary))
