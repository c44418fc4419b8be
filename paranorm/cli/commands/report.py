"""paranorm report"""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from paranorm.cli import options
from paranorm.cli.console import note
from paranorm.cli.selecting import Credit, Where, output_stream, selected
from paranorm.counts import counted

app = typer.Typer()


@app.command()
def report(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The page, or - for standard output.")
    ] = Path("paranorm-report.html"),
    lang: options.Lang = None,
    min_confidence: options.MinConfidence = 0.0,
    where: Where = None,
    credit: Credit = None,
    db: options.Db = None,
    rules: options.Rules = None,
) -> None:
    """Write one offline HTML page in which to review families and rules, and save decisions."""
    from paranorm.export.report.page import write_report
    from paranorm.export.report.terms import select_terms_only
    from paranorm.store.database import reading

    with ExitStack() as stack:
        selection = select_terms_only(stack.enter_context(reading(db)), credit) if rules is None else None
        if selection is None:
            stack.close()
            selection = stack.enter_context(
                selected(
                    db,
                    rules,
                    "rules",
                    lang=lang,
                    one_language=True,
                    min_confidence=min_confidence,
                    where=where,
                    credit=credit,
                )
            )
        counts = write_report(selection, stack.enter_context(output_stream(output, db, rules)))
    terms = f"{counted(counts.term_count, 'term')}, " if counts.term_count else ""
    families, rule_count = counted(counts.family_count, "family"), counted(counts.rule_count, "rule")
    note(f"Wrote a report of {terms}{families} and {rule_count} to {output}.")
