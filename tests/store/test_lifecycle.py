"""Nothing stale is served, and nothing of a removed corpus is kept."""

import shutil
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm import ParanormError
from paranorm.corpus.catalog import remove_corpus
from paranorm.paraphrases.alignment import align
from paranorm.paraphrases.collections import build_paraphrases
from paranorm.paraphrases.lookup import look_up
from paranorm.paraphrases.phrase_table import build_phrase_tables
from paranorm.store import definitions
from paranorm.store.database import reading, scalar, writing
from paranorm.store.definitions import definition
from paranorm.store.relations import Builder, drop_retired
from paranorm.text import tokenizer
from paranorm.translation.augmentation import augment
from paranorm.translation.language_model import store_language_model
from paranorm.translation.system import choose_system

pytestmark = pytest.mark.slow

SECRET = "".join(
    f"We {verb} Zorblax number {number} today.\t今日ゾルブラックス{number}を買う。\n"
    for verb in ("buy", "purchase")
    for number in range(9)
)


@pytest.fixture(scope="module")
def staged_folder(root, tmp_path_factory):
    pytest.importorskip("eflomal")
    db = tmp_path_factory.mktemp("staged") / "paranorm.duckdb"
    db.with_name("secret.en-ja.tsv").write_text(SECRET, encoding="utf-8")
    paranorm.load(root / "db/sample.en-ja.tsv", db=db)
    paranorm.load(db.with_name("secret.en-ja.tsv"), db=db)
    with writing(db) as connection:
        align(connection, samplers=1)
        build_phrase_tables(connection, max_length=3)
        build_paraphrases(connection, "en")
        augment(connection, "en", collections=["seed", "edited"])
        store_language_model(connection, "en", order=2)
    paranorm.mine("en", db=db, tag=False)
    return db.parent


@pytest.fixture
def staged(staged_folder):
    shutil.copytree(staged_folder, ".", dirs_exist_ok=True)


def relations_with(word):
    with reading() as connection:
        names = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        query = "SELECT count(*) FROM {} AS each_row WHERE each_row::VARCHAR ILIKE ?"
        return {name for name in names if scalar(connection, query.format(name), [f"%{word}%"])}


def test_a_removed_corpus_leaves_no_trace_but_in_the_rules(staged):
    assert relations_with("zorblax") >= {"ss_members", "ngrams", "capitalized_words"}
    assert "phrase_table" in relations_with("taxi")
    rules = paranorm.read_rules().rules
    remove_corpus("secret.en-ja.tsv")
    assert relations_with("zorblax") | relations_with("secret") <= {
        "rules",
        "mined_rules",
        "key_rules",
        "mined_key_rules",
    }
    assert paranorm.read_rules().rules == rules
    assert not relations_with("taxi") & {"phrase_table", "paraphrases", "fabricated_pairs", "substitutions"}
    with reading() as connection, pytest.raises(ParanormError, match="there are no paraphrases"):
        look_up(connection, "cab")
    assert not paranorm.mine("en", tag=False).phrase_pairs


def test_aligning_again_makes_the_later_stages_name_their_commands(staged, run):
    with writing() as connection:
        align(connection, samplers=1, again=True)
    phrases, paraphrases = "run paranorm phrases --langs en,ja", "paranorm paraphrases --lang en"
    with reading() as connection:
        for needing in (build_paraphrases, lambda connection: choose_system(connection, "en", "ja")):
            with pytest.raises(ParanormError, match=f"phrase table of en-ja is out of date: {phrases}$"):
                needing(connection)
    for command in (
        ["lookup", "cab"],
        ["mine", "--lang", "en"],
        ["export", "--relation", "paraphrases", "-o", "a.csv"],
    ):
        assert f"{phrases}, then {paraphrases}" in run("paranorm", *command, status=1).stderr.decode()
    done = run("paranorm", "sql", "FROM paraphrases", "--format", "jsonl")
    assert (done.stdout, b"out of date" in done.stderr) == (b"", True)

    with writing() as connection:
        build_phrase_tables(connection, max_length=3)
        with pytest.raises(ParanormError, match=f"out of date: run {paraphrases}$"):
            look_up(connection, "cab")
        build_paraphrases(connection, "en")
        assert look_up(connection, "cab")
        with pytest.raises(ParanormError, match=r"run paranorm augment --from en --to ja$"):
            choose_system(connection, "en", "ja")


def test_more_text_leaves_the_paraphrases_in_use_with_a_note(staged, run):
    Path("more.txt").write_text("One more sentence.\n")
    paranorm.load("more.txt", langs=["en"])
    done = run("paranorm", "lookup", "cab")
    assert b"taxi" in done.stdout
    assert done.stderr.endswith(b"older than the loaded corpora: run paranorm paraphrases --lang en\n")


def test_a_changed_tokenizer_reuses_no_matching(mined, monkeypatch):
    assert paranorm.mine("en", method="paper", tag=False).reused_matching
    monkeypatch.setattr(tokenizer, "split_chunk", lambda chunk: [chunk])
    assert not paranorm.mine("en", method="paper", tag=False).reused_matching


def test_a_restored_backup_is_not_answered_from_newer_copies(mined, run):
    shutil.copy2("paranorm.duckdb", "backup")
    run("paranorm", "add", "settee", "sofa")
    with duckdb.connect("paranorm.duckdb"):
        assert run("paranorm-filter", input=b"settee").stdout == b"sofa"
    shutil.copy2("backup", "paranorm.duckdb")
    with duckdb.connect("paranorm.duckdb"):
        assert b"in use" in run("paranorm-filter", input=b"settee", status=1).stderr
    with writing():
        assert run("paranorm-filter", input=b"settee").stdout == b"settee"


def test_the_signature_names_version_settings_tokenizer_and_corpora(mined):
    fields = dict(field.split(":") for field in paranorm.read_rules().signature.split("|"))
    with reading() as connection:
        assert fields["corpora"] == scalar(connection, "SELECT fingerprint FROM corpora")
    assert (fields["method"], fields["min_groups"]) == ("paper", "3")
    assert fields["version"] and fields["tokenizer"]


@pytest.fixture
def define(monkeypatch):
    """Give the relation `made` a definition, as a release would; None takes it away."""
    files = definitions.sql_files()

    def write(statement):
        definition.cache_clear()
        Path("stage").mkdir(exist_ok=True)
        Path("stage/made.sql").write_text(f"-- One row.\n{statement}")
        monkeypatch.setitem(files, "made", Path("stage/made.sql"))
        if statement is None:
            monkeypatch.delitem(files, "made")

    yield write
    definition.cache_clear()


def build(lang):
    with writing(create=True) as connection:
        Builder(connection, {"lang": lang}).build("made")
        return connection.execute("FROM made ORDER BY ALL").fetchall()


def test_a_relation_follows_its_definition_and_other_languages_keep_their_rows(define):
    head = "-- Parameters: lang\nCREATE TABLE made AS SELECT getvariable('lang') AS lang"
    define(f"{head}, 1 AS kept, 'x' AS dropped, {{'a': 1}} AS nested")
    build("en"), build("fr")
    define(f"{head}, 2.5::DOUBLE AS kept, 7 AS added, {{'b': 1}} AS nested")
    assert build("en") == [("en", 2.5, 7, {"b": 1}), ("fr", 1.0, None, None)]
    define("CREATE VIEW made AS SELECT 'de' AS lang")
    assert build("en") == [("de",)]
    define("CREATE TABLE made (lang VARCHAR NOT NULL, added INTEGER NOT NULL DEFAULT 3)")
    assert build("en") == [("de", 3)]
    define(None)
    with writing() as connection:
        drop_retired(connection)
        assert ("made",) not in connection.execute("SHOW TABLES").fetchall()


def test_a_users_own_table_is_never_replaced(define):
    with writing(create=True) as connection:
        connection.execute("CREATE TABLE main.Made AS SELECT 'en' AS lang; CREATE TABLE main.Terms AS SELECT 1 AS own")
    define("CREATE TABLE made AS SELECT 'fr' AS lang")
    assert build("en") == [("fr",)]
    with writing() as connection:
        assert connection.execute("FROM main.made").fetchall() == [("en",)]
        with pytest.raises(ParanormError, match="a relation of your own"):
            Builder(connection, {}).build("terms")


def test_what_a_table_macro_reads_or_is_given_is_built_first(define):
    define("CREATE TEMP VIEW made AS FROM key_ranks_of('clusters') CROSS JOIN corpora")
    assert definition("made").dependencies == ["clusters", "corpora", "key_ranks_of"]
    assert "vocabulary" in definition("key_ranks_of").dependencies
