"""The paranorm-filter command."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from paranorm.cli import options, streaming
from paranorm.cli.console import explanation, note, print_error, run
from paranorm.cli.quick_start import plain_arguments
from paranorm.cli.rule_source import Decisions
from paranorm.errors import ParanormError
from paranorm.filter.multilingual import NormalizerSet
from paranorm.store.normalizers import find_normalizers

if TYPE_CHECKING:
    from paranorm.check.fields import Field

FormatName = Literal[
    "text", "markdown", "mdx", "rst", "html", "srt", "vtt", "json", "yaml", "properties", "android", "strings",
    "xcstrings", "qt", "po", "xliff", "tmx", "tsv", "csv", "jsonl",
]  # fmt: skip

_RECORD_FORMATS = ("tsv", "csv", "jsonl")
# Of each group, one at most can be given.
_RIVALS = (
    ("diff", "explain", "key", "output-format"),
    ("check", "in-place", "explain", "key"),
    ("check", "in-place", "stats", "key"),
)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _flag(name: str, help: str) -> Any:
    return typer.Option(f"--{name}", help=help)


@app.command()
def filter_text(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Files, or folders to check or fix. Default, or -: standard input."),
    ] = None,
    db: options.Db = None,
    rules: options.Rules = None,
    lang: options.Lang = None,
    min_confidence: Annotated[
        float | None, typer.Option(min=0, max=1, help="Use only rules of at least this confidence.")
    ] = None,
    decisions: Decisions = None,
    select: Annotated[
        list[str] | None,
        typer.Option(metavar="CATEGORY", help="Use only these mined rules: contraction, spelling, synonym, omission."),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="CATEGORY", help="Skip these mined rules. Repeatable or comma-separated, like --select."),
    ] = None,
    format: Annotated[
        FormatName | None, typer.Option(help="Default: by the file's name. Standard input is text.")
    ] = None,
    field: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_NUMBER", help="Rewrite only this column of TSV or CSV, or key of JSON Lines."),
    ] = None,
    delimiter: Annotated[
        str | None, typer.Option(metavar="CHARACTER", help="For --field: what separates columns, such as ; or tab.")
    ] = None,
    header: Annotated[bool, _flag("header", "For --field NUMBER: leave the first row alone.")] = False,
    check: Annotated[
        bool, _flag("check", "List what would change. Status 1 if anything would, 2 on an error.")
    ] = False,
    in_place: Annotated[bool, _flag("in-place", "Rewrite the files themselves.")] = False,
    strict: Annotated[bool, _flag("strict", "Also end with 1 for a wording that must be changed by hand.")] = False,
    allow_no_files: Annotated[
        bool, _flag("allow-no-files", "For --check and --in-place: status 0 even if every file is skipped.")
    ] = False,
    output_format: Annotated[
        Literal["text", "json", "github"] | None, typer.Option(help="How --check and --in-place list findings.")
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For --check and --in-place. Default: paranorm.toml or pyproject.toml."),
    ] = None,
    diff: Annotated[bool, _flag("diff", "Write only the changed lines, as a unified diff.")] = False,
    explain: Annotated[bool, _flag("explain", "Write each line or text as JSON, with its rewrites.")] = False,
    stats: Annotated[bool, _flag("stats", "Count the rules that fired, on standard error.")] = False,
    key: Annotated[bool, _flag("key", "Write a matching key for each line.")] = False,
    key_signature: Annotated[bool, _flag("key-signature", "Print what changes whenever the keys may.")] = False,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Processes to use. Lines stay in order.")] = 1,
) -> None:
    """Rewrite text to one standard wording. All else stays byte for byte."""
    with _failing_with_status_2(check or in_place):
        given = {"check": check, "in-place": in_place, "diff": diff, "explain": explain, "stats": stats, "key": key}
        _refuse_rivals(given | {"output-format": bool(output_format)})
        chosen_field = _build_field(field, format, delimiter, header)
        if check or in_place:
            from paranorm.check.configuration import load_configuration
            from paranorm.cli.gate import Gate, paths_to_read

            settings = load_configuration(config)
            paths = paths_to_read(files, settings, in_place=in_place)
            db, rules = (db, rules) if db or rules else (settings.db, settings.rules)
            lang, decisions = lang or settings.lang, decisions or settings.decisions
            min_confidence = settings.min_confidence if min_confidence is None else min_confidence
            normalizers = _load_normalizers(db, rules, lang, min_confidence, decisions, select, ignore)
            gate = Gate(normalizers, format, chosen_field, in_place, diff, strict, allow_no_files)
            rule_files = [*map(Path, rules or ()), *(decisions or ())]
            sys.exit(gate.run(paths, settings, rule_files, output_format or "text", jobs))

    if strict or output_format or config or allow_no_files:
        raise ParanormError("--strict, --allow-no-files, --output-format and --config go with --check or --in-place")
    if key and format not in (None, "text", *_RECORD_FORMATS):
        raise ParanormError("--key takes plain lines, or a --field")
    inputs = streaming.with_formats(files, "text" if key else format, has_field=bool(chosen_field), walk=diff)
    normalizers = _load_normalizers(db, rules, lang, min_confidence or 0.0, decisions, select, ignore)
    normalizer = normalizers.default
    if normalizers.lang and normalizers.other_langs and any(format == "text" for _, format in inputs):
        note(
            f"plain text is taken as {normalizers.lang}, so the rules for {', '.join(normalizers.other_langs)} "
            "do not apply to it: choose with --lang"
        )
    if key_signature:
        print(normalizer.key_signature)
    elif not (chosen_field or diff or explain or stats) and all(format == "text" for _, format in inputs):
        streaming.filter_lines(normalizer.keyer.lines if key else normalizer, [path for path, _ in inputs], jobs)
    else:
        from paranorm.check.rendering import Renderer

        renderer = Renderer(normalizers, key, explain, diff, streaming.wants_colour(), stats)
        streaming.render(renderer, inputs, chosen_field, jobs)


@contextmanager
def _failing_with_status_2(is_gate: bool) -> Iterator[None]:
    """A gate's status 1 means that something would change."""
    try:
        yield
    except Exception as error:
        if not is_gate or (message := explanation(error)) is None:
            raise
        print_error(message)
        sys.exit(2)


def _refuse_rivals(given: dict[str, bool]) -> None:
    for group in _RIVALS:
        if len(names := [name for name in group if given[name]]) > 1:
            raise ParanormError(f"give either --{names[0]} or --{names[1]}, not both")


def _build_field(name: str | None, format: str | None, delimiter: str | None, header: bool) -> Field | None:
    if name is None:
        if format in _RECORD_FORMATS or delimiter or header:
            raise ParanormError(
                "--format tsv, csv and jsonl, --delimiter and --header go with --field: name a column or key"
            )
        return None
    if format not in (None, *_RECORD_FORMATS):
        raise ParanormError(f"--field goes with --format tsv, csv or jsonl, not {format}")
    from paranorm.check.fields import Field

    return Field(name, format, delimiter, header)


def _load_normalizers(
    db: Path | None,
    rules: list[str] | None,
    lang: str | None,
    min_confidence: float,
    decisions: list[Path] | None,
    select: list[str] | None,
    ignore: list[str] | None,
) -> NormalizerSet:
    normalizers = find_normalizers(db, rules, lang, min_confidence, decisions, select or (), ignore or (), warn=note)
    gc.freeze()  # only what the documents leave behind is collected
    gc.set_threshold(100_000)
    gc.enable()
    return normalizers


def main() -> None:
    gc.disable()  # it would walk every module and every rule, again and again
    arguments = plain_arguments(filter_text, sys.argv[1:])
    run(app if arguments is None else lambda: filter_text(**arguments))
