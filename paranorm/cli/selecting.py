"""What export and report share: where the rows come from, and where the result goes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from paranorm.cli.console import note
from paranorm.cli.rule_source import find_rules
from paranorm.errors import ParanormError
from paranorm.files import database_path
from paranorm.output import refuse_input_as_stdout

if TYPE_CHECKING:
    from paranorm.export.selection import Selection

Where = Annotated[str | None, typer.Option(metavar="SQL", help='Only the rows that meet this, as in "support >= 10".')]
Credit = Annotated[str | None, typer.Option(metavar="TEXT", help="Whose data the rules come from, and its licence.")]


@contextmanager
def selected(
    db: Path | None,
    rules: list[str] | None,
    relation: str,
    *,
    lang: str | None,
    one_language: bool,
    min_confidence: float,
    where: str | None,
    credit: str | None,
) -> Iterator[Selection]:
    from paranorm.export.selection import open_source, select

    if rules is not None and relation != "rules":
        raise ParanormError(f"--rules gives only rules: {relation} needs a database")
    rule_set = None if rules is None else find_rules(db, rules, lang)
    if rule_set and not rule_set.rules:
        raise ParanormError(f"{', '.join(rules or ())} holds no rules")
    with open_source(db, rule_set) as connection:
        selection = select(
            connection,
            relation,
            lang=rule_set.lang if rule_set else lang,
            one_language=one_language,
            min_confidence=min_confidence,
            where=where,
            credit=credit,
            given=rule_set,
        )
        for warning in selection.warnings():
            note(warning)
        yield selection


@contextmanager
def output_stream(output: Path | None, db: Path | None, rules: list[str] | None) -> Iterator[IO[bytes]]:
    """The file, or else standard output. Neither may be what is being read."""
    from paranorm.export.formats import output_file

    inputs = [database_path(db), *map(Path, rules or ())]
    if output is not None and output != Path("-"):
        with output_file(output, inputs) as stream:
            yield stream
        return
    for path in inputs:
        refuse_input_as_stdout(path)
    yield sys.stdout.buffer
    sys.stdout.flush()
