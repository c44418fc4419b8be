"""paranorm check"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from paranorm.cli import options
from paranorm.cli.console import explanation, note, print_error
from paranorm.cli.rule_source import Decisions
from paranorm.counts import counted
from paranorm.errors import ParanormError

app = typer.Typer()

ProjectPaths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH...]", help="Files or directories. Default: the configured paths, or the current directory."
    ),
]
Langs = Annotated[
    str | None, typer.Option("--lang", metavar="CODES", help="Only these locales, such as de,fr. Default: all.")
]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Default: paranorm.toml or pyproject.toml.")]


@app.command()
def check(
    paths: ProjectPaths = None,
    langs: Langs = None,
    select: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this check or category of rules. Repeatable.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Not this check or category of rules. Repeatable.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="End with status 1 for warnings too.")] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="Apply decided terms and rules where the grammar is sure to hold.")
    ] = False,
    baseline_commit: Annotated[
        str | None, typer.Option(metavar="REF", help="Report only the units that changed since this commit.")
    ] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, help="For inconsistent-term: lower finds more, with more false alarms. Default: 0.7."
        ),
    ] = None,
    output_format: Annotated[
        Literal["text", "json", "github", "sarif"], typer.Option(help="How to list the findings.")
    ] = "text",
    stdin_filename: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check standard input as the content of this file.")
    ] = None,
    allow_no_files: Annotated[
        bool, typer.Option("--allow-no-files", help="Status 0 even if every file is skipped.")
    ] = False,
    use_cache: Annotated[
        bool, typer.Option("--cache/--no-cache", help="Reuse the results for files and locales that have not changed.")
    ] = True,
    decisions: Decisions = None,
    rules: options.Rules = None,
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also apply this database's rules and decisions.")
    ] = None,
    config: Config = None,
) -> None:
    """Find where a project contradicts its own terminology. Status 1 for an error, 2 if it cannot be checked."""
    from paranorm.check.project_reporters import REPORTERS, format_counts
    from paranorm.cli.gate import write_report
    from paranorm.formats.document import read_whole
    from paranorm.terminology.checking import check_project
    from paranorm.terminology.evidence import MIN_TERM_CONFIDENCE

    try:
        result = check_project(
            [path for path in paths or () if not (stdin_filename and str(path) == "-")],
            langs=langs,
            select=select or (),
            ignore=ignore or (),
            rules=rules,
            decisions=decisions,
            db=db,
            config=config,
            baseline_commit=baseline_commit,
            min_confidence=MIN_TERM_CONFIDENCE if min_confidence is None else min_confidence,
            fix=fix,
            use_cache=use_cache,
            contents={stdin_filename: read_whole(sys.stdin.buffer, str(stdin_filename))} if stdin_filename else None,
        )
        if result.skipped:
            note(result.skipped)
        if not (result.file_count or result.errors or allow_no_files):
            raise ParanormError("no file was read: name a directory that has locale files or documents")
    except Exception as error:
        if (message := explanation(error)) is None:
            raise
        print_error(message)
        raise typer.Exit(2) from None
    remaining = [finding for finding in result.findings if finding.kept or not fix]
    write_report(REPORTERS[output_format](remaining))
    for message in result.errors:
        print_error(message)
    fixed = f"; fixed {len(result.findings) - len(remaining):,}" * fix
    note(f"{format_counts(remaining)} in {counted(result.file_count, 'file')}{fixed}")
    raise typer.Exit(2 if result.errors else int(any(strict or each.severity == "error" for each in remaining)))
