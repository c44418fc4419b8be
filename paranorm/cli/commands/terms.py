"""paranorm terms"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paranorm.cli.commands.check import Config, Langs, ProjectPaths
from paranorm.cli.commands.sql import RowFormat, Verbatim, print_rows
from paranorm.cli.console import note
from paranorm.errors import ParanormError
from paranorm.lists import comma_list

if TYPE_CHECKING:
    from paranorm.store.rows import Connection

app = typer.Typer()

_LISTING = """
    SELECT lang, source_term, translation, message_count, term_message_count, is_usual, finding_count FROM terms
    ORDER BY lang, sum(finding_count) OVER (PARTITION BY lang, source_term) DESC, term_message_count DESC, source_term,
        is_usual DESC, message_count DESC, translation"""


@app.command()
def terms(
    paths: ProjectPaths = None,
    langs: Langs = None,
    draft: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Add the terms that vary to this decisions file, or write a .tbx or .csv glossary; - is stdout.",
        ),
    ] = None,
    format_name: RowFormat = "table",
    verbatim: Verbatim = False,
    config: Config = None,
) -> None:
    """List each source term of a project with its translations, those that vary first."""
    import duckdb

    from paranorm.check.configuration import load_configuration
    from paranorm.store.relations import create_core_tables
    from paranorm.terminology.scope import open_scope, select_langs
    from paranorm.terminology.terms import build_terms

    project = open_scope(paths or [], load_configuration(config), {}).read_project()
    if project.errors:
        raise ParanormError(project.errors[0])
    if not project.messages:
        raise ParanormError("there are no translated locale files: name a directory that has some")
    with duckdb.connect() as connection:
        create_core_tables(connection)
        build_terms(connection, project.messages, project.source_lang, select_langs(project, comma_list(langs)))
        if draft:
            _write_draft(connection, draft, project.source_lang)
        else:
            print_rows(connection.sql(_LISTING), format_name, sys.stdout.buffer, verbatim)


def _write_draft(connection: Connection, path: Path, source_lang: str) -> None:
    """An existing decisions file keeps its content, and gets only the terms that it has no decision on."""
    from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, read_decisions
    from paranorm.filter.decisions.glossary import find_lost_term, format_glossary
    from paranorm.output import write_output
    from paranorm.terminology.terms import format_draft, list_draft_decisions

    if str(path) == "-":
        sys.stdout.buffer.write(format_draft(connection).encode())
    elif path.suffix.lower() in (".tbx", ".csv", ".tsv"):
        with write_output(path, find_loss=find_lost_term) as temporary:
            temporary.write_bytes(
                format_glossary(list_draft_decisions(connection), path.suffix.lower(), source_lang).encode()
            )
        note(f"Wrote the terms that vary to {path}.")
    else:
        existing = path.read_bytes() if path.is_file() else None
        decisions = read_decisions(path) if existing else []
        text = format_draft(
            connection, {(each.lang, each.minor or "") for each in decisions if each.action in GLOSSARY_ACTIONS}
        )
        if text:
            with write_output(path, expected_content=existing) as temporary:
                temporary.write_bytes((existing + b"\n" if existing else b"") + text.encode())
        note(
            f"Added the terms that vary to {path}. Edit it, then: paranorm check --decisions {path}"
            if text
            else "No undecided term varies."
        )
