"""What a user sees of the database: its schemas, the log and the steps of mining, and packs as databases."""

import re
from pathlib import Path

import pytest


def run_query(run, query, *options):
    return run("paranorm", "sql", query, "--format", "tsv", *options).stdout.decode().splitlines()[1:]


@pytest.mark.slow
def test_steps_are_logged_and_kept_until_their_corpus_is_removed(run, root):
    run("paranorm", "load", root / "db/sample.en-ja.tsv")
    log = run("paranorm", "mine", "--lang", "en", "--verbose", "--keep-intermediate").stderr.decode()
    [row_count] = run_query(run, "SELECT count(*) FROM paranorm_intermediate.occurrences")
    assert re.search(rf"^evidence/wordings/occurrences +{int(row_count):,} rows +\d+\.\d\d s$", log, re.M)
    run("paranorm", "corpora", "remove", "1")
    sentence = (root / "db/sample.en-ja.tsv").read_bytes().split(b"\t")[0]
    assert run_query(run, "FROM duckdb_schemas() WHERE schema_name = 'paranorm_intermediate'") == []
    assert sentence not in Path("paranorm.duckdb").read_bytes()


def test_internal_relation_is_not_listed_and_its_error_names_the_schema(mined, run):
    assert "ss_members" not in run_query(run, "SHOW TABLES")
    assert b"write paranorm_internal.ss_members" in run("paranorm", "sql", "FROM ss_members", status=1).stderr
    assert run_query(run, "SELECT count(*) > 0 FROM paranorm_internal.ss_members") == ["true"]


def test_sql_has_the_functions_of_the_database(mined, run):
    assert run_query(run, "SELECT normalize('I need a cab.'), matching_key('Go, now!')") == ["I need a taxi.\tgo now"]


def test_sql_and_stats_read_a_pack(run):
    query = "SELECT count(*), sum(rules) = (SELECT count(*) FROM rules), normalize('I can not go.') FROM rule_pairs"
    [row] = run_query(run, query, "--rules", "en")
    pair_count, *others = row.split("\t")
    assert others == ["true", "I cannot go."]
    assert run("paranorm", "stats", "--rules", "en").stdout.decode().split()[-1] == pair_count
    assert b"pair percent" in run("paranorm", "stats", "--rules", "en", "--by", "pos").stdout
