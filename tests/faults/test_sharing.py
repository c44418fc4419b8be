"""Several processes, and what one leaves for the next."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm.output import write_output
from paranorm.store.database import reading, writing

pytestmark = pytest.mark.slow

RACER = """
import sys
from paranorm import ParanormError
from paranorm.store.database import writing

name, fails = sys.argv[1:]
for db in sys.stdin:
    try:
        with writing(db.strip(), create=True) as connection:
            connection.execute(f"CREATE TABLE {name} AS SELECT 1")
            if fails:
                raise ParanormError
        print("kept", flush=True)
    except ParanormError:
        print("failed", flush=True)
"""


def test_processes_that_create_one_database_at_once_lose_nothing():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    racers = {
        name: subprocess.Popen([sys.executable, "-c", RACER, name, "yes" * name.startswith("failing")], **pipes)
        for name in ("failing_a", "racer_a", "failing_b", "racer_b")
    }
    try:
        for turn in range(8):
            for racer in racers.values():
                racer.stdin.write(f"{turn}.duckdb\n")
            answers = {name: racer.stdout.readline() for name, racer in racers.items()}
            assert all(answers.values())
            with reading(f"{turn}.duckdb") as connection:
                tables = {name for (name,) in connection.execute("SHOW TABLES").fetchall()}
            assert tables & racers.keys() == {name for name, answer in answers.items() if answer == "kept\n"} != set()
    finally:
        for racer in racers.values():
            racer.communicate()


def test_the_log_of_a_deleted_database_is_not_replayed():
    with writing(create=True) as connection:
        connection.execute("CREATE TABLE earlier AS SELECT 1; COMMIT; BEGIN")
        log = Path("paranorm.duckdb.wal").read_bytes()
    Path("paranorm.duckdb").unlink()
    Path("paranorm.duckdb.wal").write_bytes(log)
    with writing(create=True) as connection:
        assert ("earlier",) not in connection.execute("SHOW TABLES").fetchall()


def test_partial_output_is_deleted_only_once_its_writer_is_dead(run):
    script = (
        "import os; from paranorm.output import write_output\n"
        "with write_output('dead.txt') as partial: partial.write_text('half'); os._exit(0)"
    )
    with write_output("live.txt") as partial:
        partial.write_text("whole")
        for _ in range(3):
            subprocess.run([sys.executable, "-c", script], check=True)
        assert len(list(Path().rglob("dead.txt"))) == 1
        run("paranorm", "export", "--rules", "en", "-o", "rules.csv")
    assert sorted(path.name for path in Path().iterdir()) == ["live.txt", "rules.csv"]
    assert Path("live.txt").read_text() == "whole"


def test_a_writer_first_brings_the_copies_up_to_date(mined, run):
    shutil.rmtree("paranorm.duckdb.rules")
    with writing():
        assert run("paranorm-filter", input=b"Could you go?").stdout == b"Can you go?"
    with duckdb.connect("paranorm.duckdb") as other_client:
        other_client.execute("DELETE FROM rules WHERE minor ILIKE 'could%'")
    with writing():
        assert run("paranorm-filter", input=b"Could you go?").stdout == b"Could you go?"


@pytest.fixture
def stale(mined):
    Path("more.en-ja.tsv").write_text("This is a new sentence.\tこれは新しい文です。\n", encoding="utf-8")
    paranorm.load("more.en-ja.tsv")


@pytest.mark.parametrize(
    "arguments",
    [
        ["explain", "Could you go?"],
        ["evaluate", "more.en-ja.tsv"],
        ["stats"],
        ["export", "--format", "solr"],
        ["export", "--format", "csv", "--relation", "rule_evidence"],
        ["report"],
        ["sql", "FROM rules"],
        ["block", "could"],
    ],
    ids=" ".join,
)
def test_rules_older_than_the_corpora_say_so(stale, run, arguments):
    assert run("paranorm", *arguments).stderr.count(b"older than the loaded corpora") == 1


def test_other_tables_need_no_such_note(stale, run):
    assert run("paranorm", "sql", "FROM corpora").stderr == b""


def test_the_copies_say_so_too(stale, run):
    with writing():
        assert b"older than the loaded corpora" in run("paranorm-filter").stderr
