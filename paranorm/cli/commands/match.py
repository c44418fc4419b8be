"""paranorm match"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from paranorm.cli import options
from paranorm.cli.console import note
from paranorm.cli.rule_source import Decisions
from paranorm.cli.tables import escaped, table_lines
from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.files import StrPath, database_path
from paranorm.formats.registry import BY_SUFFIX

if TYPE_CHECKING:
    from paranorm.filter.rules import Rule
    from paranorm.memory.lookup import Match, Memory

app = typer.Typer()

Opener = Callable[..., AbstractContextManager["Memory"]]
# A text's number, the text, and its matches.
Answer = tuple[int, str, list["Match"]]

_COLUMNS = ["line", "text", "translation", "kind", "source", "corpus", "rules"]


@app.command()
def match(
    texts: Annotated[
        list[str] | None,
        typer.Argument(metavar="TEXT_OR_FILE", help="Texts, or PO and XLIFF files to fill. Default: lines of input."),
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language to find. Optional where a file names it.")
    ] = None,
    lang: options.Lang = None,
    limit: Annotated[int, typer.Option(min=1, help="Most matches for each text.")] = 10,
    format_name: Annotated[
        Literal["table", "tsv", "json"] | None,
        typer.Option("--format", help="Default: table, and tsv for lines of input. json has one line for each text."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="For the filled file. Default: the output.")
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Fill the files themselves.")] = False,
    db: options.Db = None,
    rules: options.Rules = None,
    min_confidence: options.MinConfidence = 0.0,
    decisions: Decisions = None,
) -> None:
    """Find the stored translations of sentences that say the same, or fill a catalog with them."""
    from paranorm.memory.lookup import open_memory

    opener = partial(open_memory, db=db, rules=rules, min_confidence=min_confidence, decisions=decisions, note=note)
    texts = [] if texts == ["-"] else texts or []
    files = [Path(text) for text in texts if _names_catalog(text)]
    if files and len(files) < len(texts):
        raise ParanormError("give either texts or files, not both")
    if (output or in_place) and not files:
        raise ParanormError("--output and --in-place go with a PO or XLIFF file")
    if (output and in_place) or (len(files) > 1 and not in_place):
        raise ParanormError("fill one file to --output or the output, or any number with --in-place")
    for path in files:
        _fill_file(path, opener, lang, to, output, in_place, [database_path(db), *(rules or ()), *(decisions or ())])
    if files:
        return
    if to is None:
        raise ParanormError("name the language of the translations with --to")
    with opener(to, lang=lang) as memory:
        _print(
            _find_answers(memory, [texts] if texts else _lines(), limit), format_name or ("table" if texts else "tsv")
        )


def _names_catalog(text: str) -> bool:
    """A sentence may end in a file's name: Cannot open de.po"""
    path = Path(text)
    with suppress(OSError):  # it may be too long for a name
        entry = BY_SUFFIX.get(path.suffix.lower())
        return bool(entry and entry.name in ("po", "xliff")) and (" " not in text or path.is_file())
    return False


def _fill_file(
    path: Path,
    opener: Opener,
    lang: str | None,
    to: str | None,
    output: Path | None,
    in_place: bool,
    inputs: list[StrPath],
) -> None:
    from paranorm.formats.document import read_document
    from paranorm.memory.filling import fill_catalog, find_lost_translation, read_catalog
    from paranorm.output import write_output

    document = read_document(path)
    catalog = read_catalog(document)
    if not (to := to or catalog.locale):
        raise ParanormError(f"{path} does not name the language of its translations: give it with --to")
    with opener(to, lang=lang or catalog.source_locale) as memory:
        result = fill_catalog(document, catalog, memory)
    if output:
        with write_output(output, inputs=[path, *inputs], find_loss=find_lost_translation) as unfinished:
            unfinished.write_bytes(document.encoding.encode(result.source))
    elif not in_place:
        sys.stdout.buffer.write(document.encoding.encode(result.source))
    elif result.filled_count:
        document.save(result.source)
    untranslated = counted(result.untranslated_count, "untranslated entry", "untranslated entries")
    note(f"{path}: filled {result.filled_count:,} of {untranslated}, marked for review")


def _lines() -> Iterator[list[str]]:
    from paranorm.filter.streams.blocks import decode, read_lines

    for block in read_lines(Path("-"), end_line=True):
        yield decode(block).replace("\r\n", "\n").removeprefix("\ufeff").split("\n")[:-1]


def _find_answers(memory: Memory, batches: Iterable[list[str]], limit: int) -> Iterator[list[Answer]]:
    count = found = 0
    for texts in batches:
        matches = memory.match_all(texts, limit)
        yield list(zip(range(count + 1, count + len(texts) + 1), texts, matches, strict=True))
        count, found = count + len(texts), found + sum(map(bool, matches))
    if count != 1:
        note(f"Found a match for {found:,} of {counted(count, 'text')}")
    elif not found:
        note("no match found")


def _print(batches: Iterable[list[Answer]], format_name: str) -> None:
    if format_name == "table":
        answers = [answer for batch in batches for answer in batch]
        first = 2 * (len(answers) == 1)
        if rows := [row[first:] for row in _rows(answers)]:
            _write(table_lines(_COLUMNS[first:], rows, [name == "line" for name in _COLUMNS[first:]]))
    elif format_name == "tsv":
        _write(["\t".join(_COLUMNS) + "\n"])
        for batch in batches:
            _write("\t".join(map(escaped, row)) + "\n" for row in _rows(batch))
    else:
        for batch in batches:
            _write(json.dumps(_build_record(text, matches), ensure_ascii=False) + "\n" for _, text, matches in batch)


def _write(lines: Iterable[str]) -> None:
    sys.stdout.buffer.write("".join(lines).encode(errors="replace"))
    sys.stdout.buffer.flush()


def _rows(answers: list[Answer]) -> Iterator[list[str]]:
    for number, text, matches in answers:
        for found in matches:
            rules = "; ".join(map(_describe_rule, found.rules))
            yield [str(number), text, found.translation, found.kind, found.source, ", ".join(found.corpora), rules]


def _build_record(text: str, matches: list[Match]) -> dict[str, object]:
    names = ("rule_id", "left_context", "minor", "major", "right_context")
    listed = [
        found._asdict() | {"rules": [{name: getattr(rule, name) for name in names} for rule in found.rules]}
        for found in matches
    ]
    return {"text": text, "matches": listed}


def _describe_rule(rule: Rule) -> str:
    return " ".join(filter(None, (rule.left_context, f"[{rule.minor} => {rule.major}]", rule.right_context)))
