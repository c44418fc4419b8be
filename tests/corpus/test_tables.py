import csv
import gzip
import io
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from paranorm.corpus import lines
from paranorm.corpus.loading import load
from paranorm.errors import ParanormError


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_separators_and_quoting(loaded, pairs, rows, separator, quoting):
    assert loaded("x.en-fr.txt", as_csv(pairs, delimiter=separator, quoting=quoting)) == rows


@pytest.mark.parametrize(
    ("header", "langs"),
    [
        (["No.", "FR", "en-US"], None),
        (["id", "French", "English (US)"], None),
        (["#", "text_fra", "text_eng"], "en,fr"),
        (["key", "Target", "Source"], "en,fr"),
        (["Nummer", "Satz", "Übersetzung"], "fr,en"),
    ],
)
def test_headers_below_a_title(loaded, pairs, rows, header, langs):
    title = [] if "Satz" in header else [["Phrases for the trip", "", ""], []]
    body = [(number, fr, en) for number, (en, fr) in enumerate(pairs)]
    assert loaded("x.csv", as_csv([*title, header, *body, ["", "", ""]]), langs=langs) == rows


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_unicode_needs_no_option(loaded, tsv, rows, encoding, end):
    assert loaded("X.EN-FR.TSV", tsv.replace("\n", end).encode(encoding)) == rows


@pytest.mark.parametrize(("encoding", "lang", "text"), [("cp1252", "fr", "Ça va."), ("cp932", "ja", "元気です。")])
def test_other_encodings_must_be_named(loaded, encoding, lang, text):
    content = f"en\t{lang}\nFine.\t{text}\n".encode(encoding)
    with pytest.raises(ParanormError, match=r"line 2 is not UTF-8.*--encoding"):
        loaded("x.tsv", content)
    assert loaded("x.tsv", content, encoding=encoding) == [{"en": "Fine.", lang: text}]


def test_damaged_lines_are_skipped_on_request(write, tsv):
    (summary,) = load(write("x.en-fr.tsv", tsv.encode() + b"Bad \xff\tMal\n"), encoding="utf-8")
    assert (summary.rows, summary.skipped) == (5, {"not UTF-8": 1})


@pytest.mark.parametrize(
    "texts",
    [
        [('"Come in', "Entrez"), ("and sit", 'et assis"')],
        [("Come in", '"Entrez'), ('and sit"', "et assis")],
        [('"Come in."', '"Entrez."'), ("Sit, please.", "Assis.")],
        [('"Well", he said "no"', "yes"), ("NULL", "N/A")],
    ],
)
def test_quotes_in_plain_tsv_are_text(loaded, texts):
    found = loaded("x.en-fr.tsv", "".join(f"{en}\t{fr}\textra\n" for en, fr in texts))
    assert [(row["en"], row["fr"]) for row in found] == texts


def test_quoting_is_found_after_the_first_block(loaded, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 64)
    found = loaded("x.en-fr.tsv", as_csv([("One.", "Un.")] * 20 + [('Say "two".', "Deux.")], delimiter="\t"))
    assert found[-1] == {"en": 'Say "two".', "fr": "Deux."}


def test_an_unquoted_comma_is_a_counted_skip(write):
    (summary,) = load(write("x.csv", "en,fr\nYes.,Oui.\nYes, sir.,Oui.\nNo.,Non.\n"))
    assert (summary.rows, summary.skipped) == (2, {"with more columns than the rest": 1})


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("x.tsv", "Yes.\tOui.\n", {}, "--langs"),
        ("x.tsv", "1\tYes.\n2\tNo.\n", {"langs": "en,fr"}, "looks like ids"),
        ("x.tsv", "はい。\tYes.\n", {"langs": "en,ja"}, "looks like Japanese.*swapped"),
        ("x.en-fr.tsv", "".join(f"Il a {n} ans.\tShe is {n}.\n" for n in range(30)), {}, "fr text like English"),
        ("x.tsv", "1\tYes.\tOui.\tJa.\n", {"langs": "en,fr"}, "--columns"),
        ("x.tsv", "en\tde\nYes.\tJa.\n", {"langs": "en,fr"}, "no fr, only de, en"),
        ("x.tsv", "yes\toui\nis\test\n", {}, "neither its name nor a header"),
        ("x.en-fr.tsv", "en\tde\nYes.\tJa.\n", {}, "name says en, fr, but its header en, de"),
        ("x.tsv", "German\tSpanish\nJa.\tSí.\n", {"langs": "en,fr"}, "no en, fr"),
        ("x.tsv", "en\tfr\tfr\nYes.\tOui.\tSi.\n", {}, "both fr"),
        ("x.en-fr.tsv", "Yes.\tOui.\n", {"columns": "1,3"}, "no column 3"),
        ("x.en-fr.tsv", "Yes.\tOui.\n", {"encoding": "zlib"}, "not an encoding"),
        ("x.en-fr.tsv", "Yes.\tOui.\n", {"langs": "en,eng"}, "twice"),
        ("x.en-fr.tsv", "", {}, "empty"),
        ("x.csv", 'en,fr\nYes.,Oui.\n"No.,Non.\n', {}, "line 3 is not valid CSV"),
        ("x.jsonl", '{"en": "Yes.", "fr": "Oui."}\n{"en":\n', {}, "line 2 is not JSON"),
        ("x.parquet", "PAR1 and no more", {}, "truncated"),
        ("x.xlsx", "no workbook", {}, "not a workbook"),
        ("x.bin", "\1\2\0\0\0\3" * 20, {}, "not text"),
    ],
)
def test_messages(loaded, name, content, options, message):
    with pytest.raises(ParanormError, match=message):
        loaded(name, content, **options)


def test_check_can_be_turned_off(loaded):
    assert loaded("x.tsv", "Yes.\t7\n", langs="en,fr", check=False) == [{"en": "Yes.", "fr": "7"}]


@pytest.mark.parametrize("columns", ["Ours,theirs", [3, 2]])
def test_columns_by_name_or_number(loaded, pairs, rows, columns):
    header = [("note", "theirs", "ours")] if isinstance(columns, str) else []
    content = as_csv(header + [("a note", fr, en) for en, fr in pairs])
    assert loaded("x.csv", content, langs="en,fr", columns=columns) == rows


def test_variants_in_one_file_stay_apart(loaded):
    found = loaded("x.tsv", "zh-Hans\tzh-Hant\ten-US\n书。\t書。\tA book.\n", langs="en,zh-Hant")
    assert found == [{"en": "A book.", "zh-Hant": "書。"}]


def test_bars(loaded, pairs, rows):
    assert loaded("x.en-fr", "".join(f"{en} ||| {fr}\n" for en, fr in pairs)) == rows


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("format", ["jsonl", "json", "parquet", "parquet.gz"])
def test_records(loaded, rows, nested, format):
    records = [{"id": f"s{at}", **({"translation": row} if nested else row)} for at, row in enumerate(rows)]
    content = json.dumps(records, indent=1) if format == "json" else "\n\n".join(map(json.dumps, records))
    if format.startswith("parquet"):
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), buffer := io.BytesIO())
        content = gzip.compress(buffer.getvalue()) if format.endswith("gz") else buffer.getvalue()
    assert loaded(f"x.{format}", content) == rows


def test_a_language_that_appears_late_in_json_lines(loaded, rows, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 100)
    records = [*rows, {"en": "A dog.", "de": "Ein Hund."}]
    assert loaded("x.jsonl", "\n".join(map(json.dumps, records))) == records


def test_workbook(pairs, rows, stored):
    book = openpyxl.Workbook()
    book.active.append(["Made by", "the sales team"])
    sheet = book.create_sheet("Text")
    for row in [(), ("Phrases",), ("English", "French"), *pairs, (), (12, "douze")]:
        sheet.append((None, *row))
    book.save("x.xlsx")
    (summary,) = load("x.xlsx", langs="en,fr")
    assert stored() == [*rows, {"en": "12", "fr": "douze"}]
    assert "left out the sheet 'Sheet'" in summary.notes
