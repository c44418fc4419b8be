"""paranorm variants"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paranorm.cli import options
from paranorm.cli.commands.sql import RowFormat, Verbatim, print_rows
from paranorm.cli.console import note
from paranorm.counts import counted
from paranorm.errors import ParanormError

if TYPE_CHECKING:
    from paranorm.filter.rules import Variant

app = typer.Typer()

_PLACES_IN_A_TABLE = 3


@app.command()
def variants(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE...]", help="Files or folders: show only the families that vary within them."),
    ] = None,
    translations: Annotated[
        bool, typer.Option("--translations", help="Show the sentences and translations behind each family.")
    ] = False,
    draft: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a decisions file to edit; - is stdout.")
    ] = None,
    wording: Annotated[str | None, typer.Option(metavar="TEXT", help="Only the family of this wording.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N families.")] = None,
    format_name: RowFormat = "table",
    verbatim: Verbatim = False,
    rules: options.Rules = None,
    lang: options.Lang = None,
    db: options.Db = None,
) -> None:
    """List families of wordings that mean the same, the most worthwhile first."""
    from paranorm.cli.rule_source import find_rules
    from paranorm.variants import listing

    if translations and (rules or draft):
        raise ParanormError(
            "a rule file holds no sentences: --translations needs a database"
            if rules
            else "give either --translations or --draft, not both"
        )
    rule_set = find_rules(db, rules, lang)
    families, places = listing.decided_families(rule_set), None
    if not families:
        note(
            f"{', '.join(rules)} has no families: a pack has them, and so does a compiled export of a database."
            if rules
            else "There are no families. paranorm mine finds them, by its default method, in enough parallel text."
        )
    if files:
        from paranorm.variants.places import find_varying

        families, places = find_varying(rule_set, files)
        note(f"Families that vary in these files: {len(families):,} of {len(listing.by_family(rule_set.variants)):,}.")
    if wording is not None and not (families := listing.holding(families, wording)):
        note(f"No family{' that varies' * bool(files)} has {wording!r}.")
    families = families[:limit]

    if draft:
        _write_draft(listing.draft(families, rule_set.lang), draft, len(families), db)
    elif translations:
        from paranorm.store.database import reading

        with reading(db) as connection:
            rows = listing.evidence_rows(connection, families, rule_set.lang)
            print_rows(rows, format_name, sys.stdout.buffer, verbatim)
    else:
        _print_families(families, rule_set.lang, places, format_name, verbatim)


def _print_families(
    families: list[list[Variant]],
    lang: str | None,
    places: dict[str, list[str]] | None,
    format_name: str,
    verbatim: bool,
) -> None:
    import duckdb

    from paranorm.variants.listing import family_rows

    with duckdb.connect() as connection:
        rows = family_rows(connection, families, lang, places)
        if format_name == "table":
            last = "array_to_string(forms, ', ') AS forms"
            if places is not None:
                last = f"""array_to_string(places[:{_PLACES_IN_A_TABLE}], ' ')
                    || if(uses > {_PLACES_IN_A_TABLE}, ' ...', '') AS places"""
            rows = rows.project(f"family, wording, uses, is_standard, round(confidence, 2) AS confidence, {last}")
        print_rows(rows, format_name, sys.stdout.buffer, verbatim)


def _write_draft(text: str, path: Path, families: int, db: Path | None) -> None:
    from paranorm.files import database_path
    from paranorm.output import write_text

    if str(path) == "-":
        sys.stdout.buffer.write(text.encode())
        return
    if path.is_file() and path.stat().st_size:
        raise ParanormError(f"{path} exists, and may hold your decisions: delete it, or name another file")
    write_text(path, text, inputs=[database_path(db)])
    note(
        f"Wrote {counted(families, 'family', 'families')} to {path}. Edit it, then: paranorm decisions --import {path}"
    )
