"""A database and a rule file that paranorm 0.1.0 wrote open whole."""

import json
import lzma
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm.corpus.catalog import remove_corpus
from paranorm.filter.sources import open_rules
from paranorm.store.database import reading, scalar, writing
from paranorm.store.definitions import definition, sql_files

pytestmark = pytest.mark.slow

FORMAT_1 = Path(__file__).with_name("format_1")
TEXT, DECIDED = "The kids put a picture on the settee.", "The kids put a photo on the sofa."
OURS = "SELECT table_name FROM information_schema.tables WHERE table_name <> 'my_notes'"


@pytest.fixture(autouse=True)
def released(_own_folder):
    Path("paranorm.duckdb").write_bytes(lzma.decompress((FORMAT_1 / "database.xz").read_bytes()))


def contents():
    with reading() as connection:
        names = [name for (name,) in connection.execute(OURS).fetchall()]
        return {name: connection.table(name).order("ALL").to_arrow_table().to_pydict() for name in names}


def test_the_rule_file_has_every_value():
    written = json.loads((FORMAT_1 / "en.rules.json").read_bytes())
    rule_set = open_rules(FORMAT_1 / "en.rules.json")
    assert (written["version"], rule_set.lang, rule_set.credit) == (1, "en", "The sample corpus")
    assert [[getattr(rule, name) for name in written["columns"]] for rule in rule_set.rules] == written["rules"]
    assert paranorm.Normalizer(rule_set)(TEXT) == DECIDED


@pytest.mark.parametrize("is_migrated", [False, True])
def test_rules_evidence_decisions_and_paraphrases_are_served(run, is_migrated):
    if is_migrated:
        run("paranorm", "block", "cab", "--lang", "en")
    before = Path("paranorm.duckdb").read_bytes()
    done = run("paranorm-filter", "--lang", "en", input=TEXT.encode())
    assert (done.stdout.decode(), done.stderr) == (DECIDED, b"")
    assert b"   ja: " in run("paranorm", "explain", "--lang", "en", "Where is the lift?").stdout
    assert b"settee" in run("paranorm", "decisions").stdout
    assert b"elevator" in run("paranorm", "lookup", "lift").stdout
    assert b"elevator" in run("paranorm", "report", "--lang", "en").stdout + b"".join(
        map(Path.read_bytes, Path().glob("*.html"))
    )
    assert paranorm.read_rules(lang="en").signature.startswith("version:0.1.0|lang:en|")
    assert Path("paranorm.duckdb").read_bytes() == before


def test_migrating_loses_no_value():
    before = contents()
    with writing():
        pass
    after = contents()
    assert (before.pop("paranorm_format"), after["paranorm_format"]) == ({"version": [1]}, {"version": [3]})
    assert {name: {column: after[name][column] for column in table} for name, table in before.items()} == before


@pytest.mark.parametrize("method", ["adaptive", "paper"])
def test_mining_again_keeps_decisions_other_languages_and_a_users_own_tables(method):
    with duckdb.connect("paranorm.duckdb") as connection:
        connection.execute("CREATE TABLE my_notes AS SELECT 'en' AS lang")
    japanese = "SELECT count(*) FROM rule_evidence WHERE lang = 'ja'"
    with reading() as connection:
        evidence = scalar(connection, japanese)
    rules = paranorm.read_rules(lang="ja").rules

    assert not paranorm.mine("en", method=method, tag=False).reused_matching
    normalize = paranorm.Normalizer(paranorm.read_rules(lang="en"))
    assert normalize("The kids sat on the settee.") == "The kids sat on the sofa."
    assert "photo" not in {rule.minor for rule in normalize.rule_set.rules}
    assert paranorm.read_rules(lang="ja").rules == rules
    assert all(name in sql_files() and not definition(name).is_temporary for name in contents())
    with reading() as connection:
        assert scalar(connection, japanese) == evidence > 0
        assert scalar(connection, "FROM my_notes") == "en"


def test_a_users_table_with_a_name_that_paranorm_now_needs_can_be_renamed(run):
    with duckdb.connect("paranorm.duckdb") as connection:
        connection.execute("CREATE TABLE variants AS SELECT 'mine' AS note")
    assert paranorm.read_rules(lang="en").rules
    run("paranorm", "sql", "--write", "ALTER TABLE variants RENAME TO my_variants")


def test_removing_its_corpus_leaves_only_rules_and_decisions():
    remove_corpus(1)
    filled = {name for name, table in contents().items() if any(table.values())}
    about_rules = {"rules", "rule_pairs", "mined_rules", "rule_stats", "pos_stats", "mining_settings", "decisions"}
    assert filled == about_rules | {"paranorm_format", "built_relations", "removed_corpora"}


def test_what_was_built_from_a_corpus_removed_earlier_goes_at_the_first_write():
    with duckdb.connect("paranorm.duckdb") as connection:
        connection.execute("DELETE FROM corpora; DELETE FROM segments; DELETE FROM alignments")
    with writing() as connection:
        for table in ("phrase_pairs", "paraphrases", "rule_evidence"):
            assert not scalar(connection, f"SELECT count(*) FROM {table}")
