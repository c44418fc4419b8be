"""In every format, each row that is written is either loaded as it is or reported as skipped."""

import csv
import io
import json
import struct
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paranorm.corpus import lines
from paranorm.corpus.grouping import find_corpora
from paranorm.corpus.inserting import Inserters
from paranorm.corpus.intake import Intake
from paranorm.corpus.limits import MAX_TEXT_CHARACTERS
from paranorm.corpus.locations import find_sources
from paranorm.corpus.reading import Options
from paranorm.corpus.sources import LeftOut
from paranorm.formats import xml_elements
from paranorm.progress import silent
from paranorm.separators import MAX_ROWS_ABOVE_HEADER

TOO_LONG = "x" * (MAX_TEXT_CHARACTERS + 1)

words = st.sampled_from(["is", "NULL", "12", "Yes, sir.", "é b"])
texts = st.one_of(words, words, words, st.sampled_from(["", " ", TOO_LONG]))
# A flawed row is written with what its format has for that: a stray separator, a fuzzy flag, a link to nothing.
tables = st.lists(st.tuples(texts, texts, st.sampled_from([False, False, True])), max_size=8)


def separated(separator, name):
    def write(rows):
        body = "".join(separator.join([en, de, *["stray"] * flawed]) + "\n" for en, de, flawed in rows)
        return {name: body}

    return write


def comma_separated(rows):
    csv.writer(text := io.StringIO()).writerows([en, de, *["stray"] * flawed] for en, de, flawed in rows)
    return {"x.csv": text.getvalue()}


def aligned(rows):
    return {
        "x.en": "".join(f"{en}\n" for en, _, _ in rows),
        "x.de": "".join(f"{'' if flawed else de}\n" for _, de, flawed in rows),
    }


def json_lines(rows):
    return {"x.jsonl": "".join("\n" if flawed else json.dumps({"en": en, "de": de}) + "\n" for en, de, flawed in rows)}


def parquet(rows):
    table = pyarrow.Table.from_pylist([{"en": en, "de": None if flawed else de} for en, de, flawed in rows])
    pyarrow.parquet.write_table(table, data := io.BytesIO(), row_group_size=4)
    return {"x.parquet": data.getvalue()}


def workbook(rows):
    book = openpyxl.Workbook()
    hidden = book.create_sheet()
    hidden.sheet_state = "hidden"
    for en, de, flawed in rows:
        # No cell can hold so long a text, and a sheet ends at its last text.
        if flawed or TOO_LONG in (en, de) or not (en + de).strip():
            hidden.append(["a", "b"])
        else:
            book.active.append([en, de])
    book.save(data := io.BytesIO())
    return {"x.xlsx": data.getvalue()}


def tmx(rows):
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="{}"><seg>{}</seg></tuv></tu>'
    return {"x.tmx": f"<tmx>{''.join(unit.format(en, 'fr' if flawed else 'de', de) for en, de, flawed in rows)}</tmx>"}


def xliff(rows):
    unit = '<trans-unit><source>{}</source><target state-qualifier="{}">{}</target></trans-unit>'
    body = "".join(unit.format(en, "rejected-grammar" * flawed, de) for en, de, flawed in rows)
    return {"x.xlf": f'<xliff><file source-language="en" target-language="de">{body}</file></xliff>'}


def po(rows):
    entry = '{}msgctxt ""\nmsgid "{}"\n\nmsgstr ""\n"{}"\n'
    return {"de.po": "".join(entry.format("#,fuzzy\n" * flawed, en, de) for en, de, flawed in rows)}


def mo(rows):
    strings = [f"menu\4{en}".encode() for en, _, _ in rows] + [b"" if flawed else de.encode() for _, de, flawed in rows]
    head, start = struct.pack("<7I", 0x950412DE, 0, len(rows), 28, 28 + 8 * len(rows), 0, 0), 28 + 8 * len(strings)
    for string in strings:
        head, start = head + struct.pack("<2I", len(string), start), start + len(string) + 1
    return {"de.mo": head + b"\0".join([*strings, b""])}


def conllu(rows):
    word = "1\tword\t_\tX\t_\t_\t_\t_\t_\t_\n"
    return {"x.conllu": "".join(f"# text = {en}\n# text_de = {de}\n{word * (not flawed)}\n" for en, de, flawed in rows)}


def tatoeba(rows):
    sentences = (
        f"{2 * at}\teng\t{en}\n{2 * at + 1}\t{'fra' if flawed else 'deu'}\t{de}\n"
        for at, (en, de, flawed) in enumerate(rows)
    )
    links = (f"{2 * at}\t{999 if flawed and at % 2 else 2 * at + 1}\n" for at, (_, _, flawed) in enumerate(rows))
    return {"sentences.csv": "".join(sentences), "links.csv": "".join(links)}


WRITERS = {
    "tsv": separated("\t", "x.tsv"),
    "bars": separated(" ||| ", "x.txt"),
    "csv": comma_separated,
    "text": aligned,
    "jsonl": json_lines,
    "xlsx": workbook,
    **{writer.__name__: writer for writer in (parquet, tmx, xliff, po, mo, conllu, tatoeba)},
}


def take(files, block):
    """The rows that reach the database, and the reported skips."""
    options, tables = Options(langs=["en", "de"], check=False), []
    for name, content in files.items():
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with (
        ExitStack() as stack,
        patch.object(lines, "BLOCK_BYTES", block),
        patch.object(xml_elements, "_CHUNK_BYTES", block),
    ):
        sources = [source for name in files for source in find_sources(name, stack, silent)]
        (corpus,) = find_corpora(sources, options, LeftOut())
        intake = Intake(corpus, options)
        list(intake.run(1, Inserters(SimpleNamespace(add=tables.append), SimpleNamespace(add=len))))
    found = [{} for _ in range(intake.rows)]
    for segment in (segment for table in tables for segment in table.to_pylist()):
        found[segment["row_no"] - 1][segment["lang"]] = segment["text"]
    return found, intake.reading.skipped.total()


@pytest.mark.parametrize("format", WRITERS)
@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(tables, st.sampled_from([300, 2**20]))
def test_rows_written_are_loaded_or_skipped(format, table, block):
    rows = [*[("Open", "Auf", False)] * (MAX_ROWS_ABOVE_HEADER + 1), *table, ("Shut", "Zu", False)]
    usable = [(en, de) for en, de, flawed in rows if en.strip() and de.strip() and not flawed]
    usable = [(en, de) for en, de in usable if en != de or format not in ("po", "mo", "xliff")]
    expected = [{"en": en, "de": de} for en, de in usable if TOO_LONG not in (en, de)]
    assert take(WRITERS[format](rows), block) == (expected, len(rows) - len(expected))


@pytest.mark.parametrize("format", ["tsv", "csv", "xlsx"])
def test_rows_above_a_header_are_counted(format):
    rows = [("A title", "", False), ("and more", "", False), ("en", "de", False), ("Open", "Auf", False)]
    assert take(WRITERS[format](rows), 20) == ([{"en": "Open", "de": "Auf"}], 2)
