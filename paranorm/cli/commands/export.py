"""paranorm export"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from paranorm.cli import options
from paranorm.cli.commands.sql import Verbatim
from paranorm.cli.console import note
from paranorm.cli.selecting import Credit, Where, output_stream, selected
from paranorm.counts import counted
from paranorm.errors import ParanormError

app = typer.Typer()

FormatName = Literal[
    "csv", "tsv", "jsonl", "parquet", "xlsx", "sql", "compiled", "solr", "elasticsearch", "ppdb", "moses"
]
_MOSES_OPTIONS = ("--from", "--to", "--system", "--text")
_FORMATS_OF_OPTION = {
    "--dialect": ("sql",),
    "--table": ("sql",),
    "--verbatim": ("csv", "tsv"),
    "--analyzer": ("solr", "elasticsearch"),
    "--multi-word": ("solr", "elasticsearch"),
    "--credit": ("compiled", "solr"),
    **dict.fromkeys(_MOSES_OPTIONS, ("moses",)),
}


@app.command()
def export(
    context: typer.Context,
    format_name: Annotated[
        FormatName | None, typer.Option("--format", help="Default: by the suffix of --output.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The file to write. Default, or -: standard output."),
    ] = None,
    relation: Annotated[
        str | None, typer.Option(metavar="NAME", help="A table or view, such as synonyms. Default: rules.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language. Default: all, where the format can hold several.")
    ] = None,
    min_confidence: options.MinConfidence = 0.0,
    where: Where = None,
    credit: Credit = None,
    dialect: Annotated[
        Literal["postgres", "sqlite", "mysql"] | None, typer.Option(help="The database that a sql export is for.")
    ] = None,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="The table that a sql export makes. Default: as --relation.")
    ] = None,
    verbatim: Verbatim = False,
    analyzer: Annotated[
        Literal["standard", "exact"] | None,
        typer.Option(
            help="For search engines: standard (the default) drops capitals and punctuation; exact keeps them."
        ),
    ] = None,
    multi_word: Annotated[
        bool,
        typer.Option(
            "--multi-word",
            help="For search engines: also phrases of several words. Query both with and without such a file.",
        ),
    ] = False,
    source: Annotated[
        str | None, typer.Option("--from", metavar="CODE", help="For moses: the source language.")
    ] = None,
    target: Annotated[str | None, typer.Option("--to", metavar="CODE", help="For moses: the target language.")] = None,
    system: Annotated[
        Literal["baseline", "augmented"] | None,
        typer.Option(help="For moses: which system. Default: augmented, if made."),
    ] = None,
    text: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For moses: only the entries that this raw source text needs.")
    ] = None,
    db: options.Db = None,
    rules: options.Rules = None,
) -> None:
    """Write the rules, or another relation, for a spreadsheet, a search engine, a database or the filter."""
    from paranorm.export import formats

    output = None if output == Path("-") else output
    chosen = "moses" if format_name == "moses" else formats.choose_format(format_name, output)
    _refuse_idle_options(context, chosen)
    if chosen == "moses":
        _export_moses(db, output, source, target, system, text)
        return
    name = formats.choose_relation(relation, chosen)
    with (
        selected(
            db,
            rules,
            name,
            lang=lang,
            one_language=bool(formats.FORMATS[chosen].relations),
            min_confidence=min_confidence,
            where=where,
            credit=credit,
        ) as selection,
        output_stream(output, db, rules) as stream,
    ):
        style = formats.Style(dialect, table, verbatim, analyzer == "exact", multi_word)
        written = formats.write(selection, chosen, stream, style)
    amount = counted(written.count, "rule" if name == "rules" else "row")
    note(f"Wrote {amount} as {chosen}{f' to {output}' if output else ''}.")
    if written.left_out:
        note(f"Left out {written.left_out.total():,} that this format cannot express:")
        for reason, count in written.left_out.most_common():
            note(f"  {count:,} with {reason}")
        if not written.count and name == "rules" and not rules and chosen in ("solr", "elasticsearch"):
            note("For pairs of words that need no context, give --relation synonyms.")
    for line in written.notes:
        note(line)


def _refuse_idle_options(context: typer.Context, format_name: str) -> None:
    for option in (each.opts[0] for each in context.command.params if context.params.get(each.name or "")):
        if format_name == "moses" and option not in (*_MOSES_OPTIONS, "--format", "--output", "--db"):
            raise ParanormError(f"{option} does not apply to --format moses")
        if format_name not in (allowed := _FORMATS_OF_OPTION.get(option, (format_name,))):
            raise ParanormError(f"{option} applies only to --format {' or '.join(allowed)}")


def _export_moses(
    db: Path | None, folder: Path | None, source: str | None, target: str | None, system: str | None, text: Path | None
) -> None:
    if folder is None:
        raise ParanormError("a Moses model is several files: name a folder with -o")
    from paranorm.store.database import reading
    from paranorm.translation.moses_folder import write_moses_folder

    with reading(db) as connection:
        count = write_moses_folder(connection, folder, source, target, system=system, text=text)
    note(f"Wrote a Moses model with {count:,} phrase pairs to {folder}.")
