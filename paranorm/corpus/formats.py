"""Tell a source's format from its content and name."""

import importlib
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from paranorm.corpus.file_names import split_language
from paranorm.corpus.lines import head_lines, head_text
from paranorm.corpus.reading import Batch, Options, Reading
from paranorm.corpus.sources import HEAD_BYTES, NoCorpusError, Source
from paranorm.errors import ParanormError
from paranorm.formats.registry import BY_NAME
from paranorm.separators import guess_separator
from paranorm.text.codes import language_of_code

Reader = Callable[[Source, Reading], Iterator[Batch]]

# The module of readers/ for each format. Those without one have a single language a file, and are joined to others.
_READERS = {
    "tsv": "tab_separated",
    "csv": "comma_separated",
    "bars": "bars",
    "xlsx": "workbook",
    "jsonl": "json_lines",
    "parquet": "parquet",
    "mo": "mo",
}
FORMATS = (*_READERS, "conllu", "tatoeba", *(name for name in BY_NAME if name not in ("srt", "vtt")))
_BY_SUFFIX = {
    ".mo": "mo",
    ".gmo": "mo",
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".parquet": "parquet",
    ".xlsx": "xlsx",
}
# What a folder is searched for, besides names that end in a language.
SUFFIXES = {*_BY_SUFFIX, ".tsv", ".tab", ".csv", ".txt", ".xls", ".ods"}
_BY_MAGIC = {
    b"\xde\x12\x04\x95": "mo",
    b"\x95\x04\x12\xde": "mo",
    b"PAR1": "parquet",
    b"PK\x03\x04": "xlsx",
    b"\xd0\xcf\x11\xe0": "xlsx",
}
_XML_ROOT = re.compile(r"\s*(?:<[?!][^<]*+(?:<(?![A-Za-z])[^<]*+)*+)?<(?:\w+:)?(tmx|xliff)[\s>]")
_BY_FIRST_LINE = {
    "po": re.compile(r'msg(?:id|ctxt) +"'),
    "conllu": re.compile(r"1(?:-\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}$"),
    "jsonl": re.compile(r'\s*\[?\{\s*"[^"]*"\s*:'),
}
_TATOEBA_SENTENCE = re.compile(r"\d+\t(?:[a-z]{3,4}|\\N|)\t")
_PHRASE_TABLE = re.compile(r"\|\|\|(?: \d[\d.e-]*){4}")
_TATOEBA_LINK = re.compile(r"\d+\t\d+$")


def reader(format: str) -> Reader:
    if format in BY_NAME:
        from paranorm.corpus.readers.bilingual import read_file

        return partial(read_file, format)
    return cast(Reader, importlib.import_module(f"paranorm.corpus.readers.{_READERS[format]}").read)


def detect_format(source: Source, options: Options) -> str:
    if options.format:
        if options.format not in FORMATS:
            raise ParanormError(f"--format must be one of {', '.join(FORMATS)}")
        return options.format
    if source.head[:4] in _BY_MAGIC:
        return _BY_MAGIC[source.head[:4]]
    head = head_text(source, options.encoding)
    if root := _XML_ROOT.match(head):
        return root[1]
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    if source.entry:
        return source.entry.name
    if head.count("\0") > max(2, len(head) / 1000):
        raise NoCorpusError("it is not text, nor in a format that paranorm reads; if it is text, give --encoding")
    if re.match(r"\s*<(?:\?xml|!doctype|html)", head, re.IGNORECASE):
        raise NoCorpusError("it is XML or HTML, but neither TMX nor XLIFF, nor a locale file")
    lines = head_lines(source, options.encoding)
    first = next((line for line in lines if not line.startswith("#")), "")
    for format, pattern in _BY_FIRST_LINE.items():
        if pattern.match(first):
            return format
    return _table_format(source, lines, options) if lines else "text"


def is_tatoeba_links(source: Source, encoding: str | None) -> bool:
    return all(map(_TATOEBA_LINK.match, head_lines(source, encoding)))


def _is_tatoeba_sentences(source: Source, lines: list[str]) -> bool:
    if not all(map(_TATOEBA_SENTENCE.match, lines)):
        return False
    codes = sum(bool(language_of_code(line.split("\t")[1])) for line in lines)
    return "sentences" in source.plain_name.lower() or codes > 0.8 * len(lines)


def _table_format(source: Source, lines: list[str], options: Options) -> str:
    if _is_tatoeba_sentences(source, lines) or all(map(_TATOEBA_LINK.match, lines)):
        return "tatoeba"
    tabs, bars = (sum(mark in line for line in lines) / len(lines) for mark in ("\t", "|||"))
    # One side of an aligned pair may have tabs and commas. But jpn.txt of manythings.org is a table.
    if split_language(source)[1] and (source.suffix != ".txt" or (0 < tabs < 0.9 and not bars)):
        return "text"
    if bars > max(tabs, 0.5):
        if all(map(_PHRASE_TABLE.search, lines)):
            raise NoCorpusError("it is a Moses phrase table, not parallel sentences; --format bars loads it anyway")
        return "bars"
    if tabs > 0.5 or (source.suffix in (".tsv", ".tab") and (tabs or len(lines[0]) > HEAD_BYTES / 4)):
        return "tsv"
    if source.suffix == ".csv":
        return "csv"
    is_table = options.columns or (len(options.langs) != 1 and guess_separator(lines, certain=True))
    return "csv" if is_table else "text"
