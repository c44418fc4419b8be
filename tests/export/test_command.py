import csv
import gzip
import io
import json
import math
from pathlib import Path

import pytest

from paranorm import read_rules
from paranorm.errors import ParanormError
from paranorm.export import formats
from paranorm.export.selection import select
from paranorm.filter.compiled import format_compiled
from paranorm.filter.rules import Rule, RuleSet, Variant
from paranorm.filter.sources import open_rules
from paranorm.store.database import reading, writing
from paranorm.store.relations import Builder

pytestmark = pytest.mark.slow


def test_text_goes_to_stdout_with_every_language(run, db):
    done = run("paranorm", "export", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout.decode())))
    assert [row["rule_id"] for row in rows] == [r.rule_id for lang in ("en", "ja") for r in read_rules(db, lang).rules]
    assert f"{len(rows)} rules".encode() in done.stderr


def test_selection_and_the_format_from_the_name(run, db):
    rules = read_rules(db, "en").rules
    least = sorted(rule.confidence for rule in rules)[len(rules) // 2]
    options = ["--lang", "EN", "--min-confidence", least, "--where", "left_context = '<s>' OR support > 3"]
    run("paranorm", "export", "-o", "some.jsonl.gz", *options)
    wanted = [r.rule_id for r in rules if r.confidence >= least and (r.left_context == "<s>" or r.support > 3)]
    assert 0 < len(wanted) < len(rules)
    assert [
        json.loads(line)["rule_id"] for line in gzip.decompress(Path("some.jsonl.gz").read_bytes()).splitlines()
    ] == wanted


def test_a_compiled_file_has_the_decisions_and_the_credit(run, db):
    run("paranorm", "add", "telly", "television", "--lang", "en")
    run("paranorm", "export", "-o", "en.json", "--lang", "en", "--credit", "Mine, CC0")
    assert open_rules("en.json") == read_rules(db, "en")._replace(credit="Mine, CC0")
    assert "method:paper" in open_rules("en.json").signature
    solr = run("paranorm", "export", "--rules", "en.json", "--format", "solr")
    assert solr.stdout.startswith(b"# Mine, CC0\n")
    assert b"\ntelly => telly, television\n" in solr.stdout
    assert b"with a sentence edge" in solr.stderr


def test_a_compiled_subset_keeps_the_signature_and_the_sections(run):
    rules = [Rule("sure", "photo", "picture"), Rule("unsure", "film", "movie", confidence=0.5)]
    whole = RuleSet(rules, "en", "Mine", "version:1", rules, [Variant(1, "log in", 3, True), Variant(1, "sign in")])
    Path("whole.json").write_text(format_compiled(whole))
    run("paranorm", "export", "--rules", "whole.json", "--min-confidence", "0.9", "-o", "some.json")
    assert open_rules("some.json") == open_rules("whole.json").at_least(0.9)


def test_a_phrase_list_compiles_without_a_database(run):
    Path("list.txt").write_text("photo => picture\n")
    run("paranorm", "export", "--rules", "list.txt", "-o", "list.json")
    assert run("paranorm-filter", "--rules", "list.json", input=b"A Photo\n").stdout == b"A Picture\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--format csv -o paranorm.duckdb", "also an input"),
        ("--format compiled -o kept", "--lang"),
        ("--format sql -o kept", "--dialect"),
        ("--format csv -o kept --dialect mysql", "applies only to --format sql"),
        ("--format csv -o kept --where minor::INT>0", "Conversion"),
        ("--format moses", "folder"),
    ],
)
def test_a_failed_export_changes_no_file(run, db, arguments, message):
    Path("kept").write_text("before")
    files = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in run("paranorm", "export", *arguments.split(), status=1).stderr.decode()
    assert {path: path.read_bytes() for path in Path().iterdir()} == files


@pytest.mark.parametrize(
    ("name", "output", "message"),
    [
        (None, None, "--format"),
        (None, Path("a.doc"), "--format"),
        ("xlsx", None, "-o"),
        (None, Path("a.json.gz"), "gz"),
    ],
)
def test_unusable_formats(name, output, message):
    with pytest.raises(ParanormError, match=message):
        formats.choose_format(name, output)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "paraphrases"}, "run paranorm paraphrases"),
        ({"name": "rules; --"}, "no relation"),
        ({"name": "corpora", "lang": "en"}, "--lang does not apply"),
        ({"name": "se_pairs", "min_confidence": 0.5}, "--min-confidence does not apply"),
        ({"lang": "fr"}, "mine --lang fr"),
        ({"where": "suport > 3"}, "support"),
        ({"where": "true; SELECT 1"}, "no condition"),
    ],
)
def test_unusable_selections(mined, options, message):
    with reading(mined) as connection, pytest.raises(ParanormError, match=message):
        select(connection, **options)


def test_every_stored_relation_exports(mined):
    with reading(mined) as connection:
        for (name,) in connection.execute("SHOW TABLES").fetchall():
            stream = io.BytesIO()
            formats.write(select(connection, name), "jsonl", stream, formats.Style())
            assert len(list(map(json.loads, stream.getvalue().splitlines()))) == len(connection.table(name))


def test_ppdb_lines(run, db):
    with writing(db) as connection:
        Builder(connection, {}).build("paraphrases")
        connection.execute("""
            INSERT INTO paraphrases BY NAME
            SELECT *, 'en' AS lang, 0.5 AS score, 0.25 AS cos_sim, 1 AS support, [] AS pivots, [] AS translations
            FROM (VALUES ('seed', false, 'film', 'movie', 0.5, 1), ('harvested', true, 'a ||| b', '[X,1]', NULL, NULL))
                AS given(collection, out_of_table, phrase, paraphrase, piv_prob, reverse_piv_prob)""")
    lines = run("paranorm", "export", "--format", "ppdb").stdout.decode().splitlines()
    harvested, seed = (line.split(" ||| ") for line in lines)
    assert harvested[1:4] == [
        "a &#124;&#124;&#124; b",
        "-LSB-X,1-RSB-",
        "Score=0.50000 CosSim=0.25000 Harvested=1 OutOfTable=1",
    ]
    assert (seed[:3], len(seed)) == (["[X]", "film", "movie"], 5)
    assert f"p(e|f)={-math.log(0.5):.5f} p(f|e)=0.00000 " in seed[3]


def test_the_phrase_table_its_coverage_and_a_moses_folder(run):
    Path("tiny.de-en.tsv").write_text("das Haus\tthe house\ndas Buch\tthe book\n")
    Path("links").write_text("0-0 1-1\n0-0 1-1\n")
    Path("text").write_text("das Auto\n")
    run("paranorm", "load", "tiny.de-en.tsv")
    run("paranorm", "align", "--import", "links", "--langs", "de,en")
    run("paranorm", "phrases", "--max-length", "1")
    done = run("paranorm", "export", "--relation", "phrase_table", "--lang", "de", "--format", "jsonl")
    rows = map(json.loads, done.stdout.splitlines())
    assert [(row["target"], row["pair_count"]) for row in rows if row["source"] == "das"] == [("the", 2)]

    stats = json.loads(run("paranorm", "stats", "--text", "text", "--from", "de", "--format", "json").stdout)
    assert stats["coverage"][0]["before_percent"] == 50
    run("paranorm", "export", "--format", "moses", "--from", "de", "--to", "en", "-o", "model")
    assert b"das ||| the ||| " in gzip.decompress(Path("model/phrase-table.gz").read_bytes())


def test_a_search_export_without_rules_points_to_the_synonyms(run, db):
    done = run("paranorm", "export", "--lang", "en", "--format", "solr", "--where", "right_context = '</s>'")
    assert b"Wrote 0 rules" in done.stderr
    assert b"--relation synonyms" in done.stderr
