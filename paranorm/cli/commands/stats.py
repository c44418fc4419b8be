"""paranorm stats"""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from paranorm.cli.console import note
from paranorm.cli.options import Db, Rules
from paranorm.cli.rule_source import find_rules
from paranorm.cli.tables import format_records
from paranorm.errors import ParanormError

app = typer.Typer()

Langs = Annotated[str | None, typer.Option("--lang", metavar="CODE", help="Only this language. Default: all.")]


@app.command()
def stats(
    by: Annotated[
        Literal["pos"] | None, typer.Option(help="Count the rules and their pairs by part of speech.")
    ] = None,
    lang: Langs = None,
    text: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Show how much of this raw text the phrase table covers, before and after augment."
        ),
    ] = None,
    source: Annotated[str | None, typer.Option("--from", metavar="CODE", help="The language of --text.")] = None,
    target: Annotated[str | None, typer.Option("--to", metavar="CODE", help="The language to translate it to.")] = None,
    format_name: Annotated[Literal["table", "json"], typer.Option("--format", help="How to print.")] = "table",
    db: Db = None,
    rules: Rules = None,
) -> None:
    """Show the size of the corpora, of each step of mining, and of the rules and paraphrases."""
    from paranorm.export.selection import open_source, stale_rules
    from paranorm.export.stats import Section, advice, by_pos, choose_stats_language, overview

    if (source or target) and not text:
        raise ParanormError("--from and --to need --text")
    if text and by:
        raise ParanormError("give either --text or --by, not both")
    if text and rules:
        raise ParanormError("--text needs a database, and does not go with --rules")
    with open_source(db, find_rules(db, rules, lang) if rules else None) as connection:
        if text:
            from paranorm.translation.coverage import ngram_coverage

            coverage = ngram_coverage(connection, text, source or lang, target)
            sections, warnings = [Section("coverage", "N-grams of the text that the phrase table covers", coverage)], []
        else:
            lang = choose_stats_language(connection, lang)
            sections, warnings = (by_pos if by else overview)(connection, lang), stale_rules(connection, lang)
            warnings += advice(connection, lang)
            if all(section.key == "corpora" for section in sections):
                warnings.append("Nothing is mined yet: run paranorm mine")
    if format_name == "json":
        print(json.dumps({section.key: section.rows for section in sections}, ensure_ascii=False, indent=2))
    else:
        # The expression pairs of mining_funnel are the paper method's, whichever method ran.
        has_steps = any(section.key == "mining_steps" for section in sections)
        sections = [section for section in sections if not (has_steps and section.key == "mining_funnel")]
        print("\n".join(f"{section.title}\n\n{format_records(section.rows)}" for section in sections), end="")
    for warning in warnings:
        note(warning)
