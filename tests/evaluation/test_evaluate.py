import csv
import json
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import openpyxl
import pytest

from paranorm import Normalizer, ParanormError, Rule, RuleSet
from paranorm.evaluation.labels import read_labels, wilson_interval
from paranorm.evaluation.scores import held_out

pytestmark = pytest.mark.slow

PAIRS = """\
Take a photo now.	Mach ein Foto.
Take a picture now!	Mach ein Foto.
take a PICTURE, now	Mach ein Foto.
Get a picture now.	Mach ein Foto.
A photo.	Ein Foto.
=1+1 is no photo	Das ist kein Foto.
"""


@pytest.fixture
def evaluate(run):
    Path("list.txt").write_text("photo => picture\nI am => I'm\nvery => really\ndo not => don't\n下さい => ください\n")
    Path("pairs.en-de.tsv").write_text(PAIRS)
    return lambda *arguments, **options: run("paranorm", "evaluate", "--rules", "list.txt", *arguments, **options)


def test_figures(evaluate):
    assert evaluate("pairs.en-de.tsv", "--lang", "en").stdout.decode().splitlines() == [
        "Applied ratio         50.00%  2 of 4 sentences change",
        "Merge rate            33.33%  1 of 3 pairs with one translation merge",
        "Vocabulary reduction  11.11%  9 to 8 words",
    ]
    assert not Path("paranorm.duckdb").exists()


@pytest.mark.parametrize(("lang", "counts"), [("en", (4, 1, 1)), ("en-GB", (2, 1, 0))])
def test_a_language_covers_its_variants(lang, counts):
    Path("a.tsv").write_text("en-US\ten-GB\tde\nTake a picture now.\tTake a photo now.\tMach ein Foto.\n")
    Path("b.tsv").write_text("en-US\ten-GB\tde\nThe elevator is here.\tThe lift is here.\tDer Aufzug ist da.\n")
    with held_out(["a.tsv", "b.tsv"], Normalizer(RuleSet([Rule("1", "photo", "picture")], lang)), print) as (_, scores):
        assert (scores.sentences, scores.changed_sentences, scores.merged_pairs) == counts


@pytest.mark.parametrize("seed", range(3))
def test_pairs_are_counted_as_if_they_were_listed(seed):
    choose = random.Random(seed).choice
    rows = [(f"the {choose('abc')} is {choose('abcd')}", f"das Ding {choose('ABCDEFGHIJKL')}") for _ in range(40)]
    Path("pairs.tsv").write_text("".join(f"{english}\t{german}\n" for english, german in rows))
    normalizer = Normalizer(RuleSet([Rule("1", "b", "a")], "en"))
    pairs = {(a, b) for (a, one), (b, other) in combinations(sorted(rows), 2) if one == other and a != b}
    with held_out(["pairs.tsv"], normalizer, print, langs="en,de", check=False) as (_, scores):
        assert (scores.pairs, scores.merged_pairs) == (
            len(pairs),
            sum(normalizer(a) == normalizer(b) for a, b in pairs),
        )


def test_the_sample_corpus_agrees_with_a_plain_count(root):
    path, normalizer = root / "db/sample.en-ja.tsv", Normalizer(RuleSet([Rule("1", "kids", "children")], "en"))
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    sentences = {english for english, _ in rows if len(english.split()) >= 3}
    with held_out([path], normalizer, print) as (_, scores):
        assert scores.sentences == len(sentences)
        assert scores.changed_sentences == sum(normalizer(text) != text for text in sentences) > 0


@pytest.mark.parametrize(("lang", "column", "pivots"), [("en", 1, ["ja", "nl"]), ("ja", 2, ["ja"])])
def test_agrees_with_the_yardstick(evaluate, shared, lang, column, pivots):
    pytest.importorskip("fugashi")
    files = [shared / f"corpora/tatoeba.en-{pivot}.dev.tsv.gz" for pivot in pivots]
    command = [Path(sys.executable).with_name("paranorm-filter"), "--rules", "list.txt", "--lang", lang]
    yardstick = [sys.executable, shared / "yardsticks/score.py", "--column", str(column), *files, "--", *command]
    expected = json.loads(subprocess.check_output(yardstick))
    scores = json.loads(evaluate(*files, "--lang", lang, "--json").stdout)
    assert expected["merged"] > 0
    for name in ("sentences", "applied", "pairs", "merged"):
        assert round(scores[name], 2) == expected[name]


def test_a_csv_sample_is_safe_and_is_never_overwritten(evaluate):
    evaluate("pairs.en-de.tsv", "--lang", "en", "--sample", "sample.csv")
    with Path("sample.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = {(row["original"], row["normalized"]) for row in csv.DictReader(stream)}
    assert rows == {("Take a photo now.", "Take a picture now."), ("'=1+1 is no photo", "'=1+1 is no picture")}
    assert b"may hold labels" in evaluate("pairs.en-de.tsv", "--sample", "sample.csv", status=1).stderr
    assert b"no labels yet" in evaluate("--labels", "sample.csv", status=1).stderr


def test_a_workbook_goes_there_and_back(evaluate):
    evaluate("pairs.en-de.tsv", "--lang", "en", "--sample", "sample.xlsx")
    book = openpyxl.load_workbook("sample.xlsx")
    assert {cell.data_type for cell in book.active["B"]} == {"s"}
    book.active["A2"], book.active["A3"] = "Same", "syn."
    book.create_sheet("notes", 0)
    book.save("sample.xlsx")
    header, row, _ = evaluate("--labels", "sample.xlsx").stdout.decode().splitlines()
    assert header.split() == ["Total", "AR", "Same", "Dif.", "Sem.", "Syn."]
    assert row.split() == ["4", "50.0", "50.0", "0.0", "0.0", "50.0"]


def test_the_seed_decides_the_sample(evaluate):
    Path("many.en-de.tsv").write_text("".join(f"This is photo number {n}.\tDas ist Foto {n}.\n" for n in range(50)))
    for name, seed in (("a.tsv", 0), ("b.tsv", 0), ("c.tsv", 1)):
        evaluate("many.en-de.tsv", "--lang", "en", "--sample", name, "--sample-size", 5, "--seed", seed)
    assert Path("a.tsv").read_bytes() == Path("b.tsv").read_bytes() != Path("c.tsv").read_bytes()
    assert Path("a.tsv").read_bytes().count(b"\n") == 6


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_labels_are_read_as_people_save_them(delimiter, encoding):
    labels = ["same", " SAME ", "Same", "Different", "semantic error", ""]
    with Path("labels.csv").open("w", encoding=encoding, newline="") as stream:
        writer = csv.writer(stream, delimiter=delimiter)
        writer.writerows([["My labels"], [], ["Original", "note", "Normalized", "Label", "total_sentences"]])
        writer.writerows(['Café, "a";\nb', "", "x", label, "1.200"] for label in labels)
    table = read_labels(Path("labels.csv"))
    assert (table.total, table.labelled, table.unlabelled) == (1200, 5, 1)
    assert table.shares == {"same": 60, "dif": 20, "sem": 20, "syn": 0}


def test_labels_that_were_sorted_with_their_header():
    Path("labels.csv").write_text("My,own,sample\ndif,a,b\nlabel,original,normalized\nsame,c,d\n")
    assert read_labels(Path("labels.csv")).shares == {"same": 50, "dif": 50, "sem": 0, "syn": 0}


def test_a_rounded_total_is_not_reported():
    Path("labels.csv").write_text(
        "label,original,normalized,total_sentences\nｓａｍｅ,a,b,2.35E+04\n", encoding="utf-8"
    )
    table = read_labels(Path("labels.csv"))
    assert (table.total, table.applied, table.shares["same"]) == (None, None, 100)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"label,original,normalized\nsame,a,b\nok,a,b\n", "row 3: the label 'ok' is none of"),
        (b"a,b\n", "no columns label"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_bad_samples(content, message):
    Path("labels").write_bytes(content)
    with pytest.raises(ParanormError, match=message):
        read_labels(Path("labels"))


def test_the_interval_ends_where_the_score_test_starts_to_reject():
    for end in wilson_interval(81, 263):
        share = end / 100
        assert abs(81 / 263 - share) / (share * (1 - share) / 263) ** 0.5 == pytest.approx(1.96, abs=1e-3)
