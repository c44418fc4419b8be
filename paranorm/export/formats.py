"""The formats, and writing a selection in one of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from paranorm.errors import ParanormError
from paranorm.export import tabular
from paranorm.export.selection import Selection
from paranorm.files import COMPRESSIONS, StrPath
from paranorm.filter.compiled import format_compiled
from paranorm.output import write_output


class Format(NamedTuple):
    suffixes: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    """Those that it can hold, one language at a time. Empty for a table of any rows."""
    is_binary: bool = False


FORMATS = {
    "csv": Format((".csv",)),
    "tsv": Format((".tsv",)),
    "jsonl": Format((".jsonl", ".ndjson")),
    "parquet": Format((".parquet",), is_binary=True),
    "xlsx": Format((".xlsx",), is_binary=True),
    "sql": Format((".sql",)),
    "compiled": Format((".json",), ("rules",)),
    "solr": Format((".txt",), ("rules", "synonyms")),
    "elasticsearch": Format((), ("rules", "synonyms")),
    "ppdb": Format((".ppdb",), ("paraphrases",)),
}


@dataclass(frozen=True)
class Style:
    dialect: str | None = None
    table: str | None = None
    verbatim: bool = False
    exact_analyzer: bool = False
    multi_word: bool = False


@dataclass
class Written:
    count: int
    left_out: Counter[str] = field(default_factory=Counter)
    """How many rows the format cannot express, by what they have."""
    notes: list[str] = field(default_factory=list)


def choose_format(name: str | None, output: Path | None) -> str:
    if name is None:
        suffix = output and _uncompressed(output).suffix.lower()
        name = next((name for name, each in FORMATS.items() if suffix in each.suffixes), None)
    if name not in FORMATS:
        raise ParanormError(f"choose a format with --format: {', '.join(FORMATS)} or moses")
    if FORMATS[name].is_binary and output is None:
        raise ParanormError(f"{name} is not text: name a file with -o")
    if (FORMATS[name].is_binary or name == "compiled") and output and _uncompressed(output) != output:
        raise ParanormError(f"nothing would read a compressed {name} file: leave out {output.suffix}")
    return name


def choose_relation(name: str | None, format_name: str) -> str:
    allowed = FORMATS[format_name].relations
    if name is None:
        return allowed[0] if allowed else "rules"
    if allowed and name.lower() not in allowed:
        raise ParanormError(f"the {format_name} format holds {' or '.join(allowed)}, not {name}: use csv or jsonl")
    return name.lower()


@contextmanager
def output_file(output: StrPath, inputs: Iterable[StrPath]) -> Iterator[IO[bytes]]:
    """Written whole or not at all, and compressed where its name says so."""
    with write_output(output, inputs=inputs) as path:
        if _uncompressed(path) == path:
            opened: IO[bytes] = path.open("wb")
        else:
            from xopen import xopen

            opened = xopen(path, "wb", threads=0)
        with opened:
            yield opened


def write(selection: Selection, format_name: str, stream: IO[bytes], style: Style) -> Written:
    """A writer's libraries are imported only when it is used."""
    rows = selection.rows
    match format_name:
        case "csv" | "tsv":
            separator = "," if format_name == "csv" else "\t"
            return Written(tabular.write_delimited(rows, stream, separator, verbatim=style.verbatim))
        case "jsonl":
            return Written(tabular.write_json_lines(rows, stream))
        case "parquet":
            return Written(tabular.write_parquet(rows, stream))
        case "xlsx":
            from paranorm.export.xlsx import write_xlsx

            return Written(write_xlsx(rows, stream, selection.name))
        case "sql":
            from paranorm.export.sql_script import DIALECTS, write_sql_script

            if style.dialect not in DIALECTS:
                raise ParanormError(f"choose a database with --dialect: {', '.join(DIALECTS)}")
            return Written(write_sql_script(rows, stream, style.table or selection.name, style.dialect))
        case "compiled":
            rule_set = selection.rule_set()
            stream.write(format_compiled(rule_set).encode())
            return Written(len(rule_set.rules))
        case "ppdb":
            from paranorm.export.ppdb import write_ppdb

            return Written(write_ppdb(rows, stream))
        case _:
            return _write_synonyms(selection, format_name, stream, style)


def _write_synonyms(selection: Selection, format_name: str, stream: IO[bytes], style: Style) -> Written:
    from paranorm.export import solr

    synonyms = solr.collect_synonyms(selection, exact=style.exact_analyzer, multi_word=style.multi_word)
    if format_name == "solr":
        solr.write_solr(synonyms, stream, selection.credit)
    else:
        solr.write_elasticsearch(synonyms, stream)
    return Written(synonyms.kept, synonyms.left_out, synonyms.notes)


def _uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix in COMPRESSIONS else path
