"""paranorm sql"""

import shutil
import sys
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Annotated, Literal

import typer

from paranorm.cli.console import note
from paranorm.cli.options import Db, Rules
from paranorm.cli.rule_source import find_rules
from paranorm.cli.tables import table_lines

if TYPE_CHECKING:
    from paranorm.store.queries import Relation

app = typer.Typer()

RowFormat = Annotated[
    Literal["table", "csv", "tsv", "json", "jsonl"], typer.Option("--format", help="How to print the rows.")
]
Verbatim = Annotated[
    bool,
    typer.Option("--verbatim", help="In CSV and TSV, put no apostrophe before text that starts with = + - or @."),
]


@app.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="DuckDB SQL, or - to read it from standard input.")],
    format_name: RowFormat = "table",
    write: Annotated[bool, typer.Option("--write", help="Allow changes, all in one transaction.")] = False,
    verbatim: Verbatim = False,
    lang: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The language of normalize() and matching_key(), if there are several."),
    ] = None,
    db: Db = None,
    rules: Rules = None,
) -> None:
    """Query the database or a pack, read-only without --write. It has normalize(text) and matching_key(text)."""
    from paranorm.errors import ParanormError
    from paranorm.export.selection import mentions_rules, open_source, stale_rules
    from paranorm.store.database import writing
    from paranorm.store.queries import notes_on_query, register_called_functions, run_sql

    try:
        text = (sys.stdin.buffer.read() if query == "-" else query.encode()).decode("utf-8-sig")
    except UnicodeError:
        raise ParanormError("the query is not UTF-8 text") from None
    if rules and write:
        raise ParanormError("--write changes a database, and does not go with --rules")
    given = find_rules(db, rules, lang) if rules else None
    if not write:
        with open_source(db, given, with_keys=True) as connection:
            register_called_functions(connection, text, given, lang)
            for rows in run_sql(connection, text):
                print_rows(rows, format_name, sys.stdout.buffer, verbatim)
            warnings = stale_rules(connection, None) if mentions_rules(text) else []
            for warning in warnings + notes_on_query(connection, text):
                note(warning)
        return
    # Printed after the commit, so that a reader who closes the pipe cannot undo the change.
    with TemporaryFile() as held:
        with writing(db) as connection:
            register_called_functions(connection, text, None, lang)
            for rows in run_sql(connection, text, write=True):
                print_rows(rows, format_name, held, verbatim)
        held.seek(0)
        shutil.copyfileobj(held, sys.stdout.buffer)


def print_rows(rows: Relation, format_name: str, stream: IO[bytes], verbatim: bool) -> None:
    from paranorm.export import cells, tabular

    if format_name == "json":
        tabular.write_json_array(rows, stream)
    elif format_name == "jsonl":
        tabular.write_json_lines(rows, stream)
    elif format_name != "table":
        tabular.write_delimited(rows, stream, "," if format_name == "csv" else "\t", verbatim=verbatim)
    elif rows.columns == ["explain_key", "explain_value"]:
        stream.writelines(f"{plan}\n".encode() for _, plan in rows.fetchall())
    else:
        columns = cells.columns_of(rows)
        values = cells.values(rows, *(f"coalesce({column.value}::VARCHAR, 'NULL')" for column in columns))
        stream.writelines(map(str.encode, table_lines(rows.columns, values, [column.is_number for column in columns])))
