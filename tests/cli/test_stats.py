import json
from collections import Counter
from pathlib import Path

import pytest

import paranorm
from paranorm.store.database import writing
from paranorm.store.relations import Builder


@pytest.fixture
def sample(root):
    path = root / "db" / "sample.en-ja.tsv"
    paranorm.load([path])
    return path


def test_before_mining(run, sample):
    done = run("paranorm", "stats")
    assert sample.name.encode() in done.stdout
    assert b"run paranorm mine" in done.stderr
    assert b"run paranorm mine" in run("paranorm", "stats", "--by", "pos", status=1).stderr


def test_the_papers_tables(run, sample):
    paranorm.mine("en", method="paper")
    rules = paranorm.read_rules().rules
    done = run("paranorm", "stats", "--format", "json")
    stats = json.loads(done.stdout)
    assert stats["corpus_stats"][0]["pairs"] == len(sample.read_bytes().splitlines())
    assert stats["rule_stats"][0]["clusters"] == len({(r.left_context, r.major, r.right_context) for r in rules})
    assert stats["mining_funnel"][0]["rules"] == len(rules)
    assert not done.stderr

    rows = [line.split() for line in run("paranorm", "stats", "--by", "pos").stdout.decode().splitlines()[4:]]
    assert {pos: int(count) for _, pos, count, *_ in rows} == Counter(p for r in rules for p in set(r.pos.split()))
    pairs = {(r.minor, r.major, pos) for r in rules for pos in r.pos.split()}
    assert {row[1]: int(row[4]) for row in rows} == Counter(pos for _, _, pos in pairs)
    assert list(json.loads(run("paranorm", "stats", "--lang", "ja", "--format", "json").stdout)) == ["corpora"]


def test_stale_rules_are_pointed_out(run, sample):
    paranorm.mine("en", method="paper", tag=False)
    Path("more.en-fr.tsv").write_text("Where is the nearest station?\tOù est la gare la plus proche ?\n", "utf-8")
    paranorm.load(["more.en-fr.tsv"])
    assert b"older than the loaded corpora" in run("paranorm", "stats").stderr
    assert b"older than the loaded corpora" in run("paranorm", "export", "--format", "csv").stderr


def test_paraphrase_steps_are_in_their_order(run, sample):
    with writing() as connection:
        Builder(connection, {}).build("paraphrase_steps")
        connection.execute("INSERT INTO paraphrase_steps VALUES ('en', 2, 'kept', 40), ('en', 1, 'pivoted', 1200)")
    assert run("paranorm", "stats").stdout.split()[-6:] == b"en pivoted 1,200 en kept 40".split()
