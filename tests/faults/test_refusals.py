"""Wrong files and second writers get one line, and change nothing."""

import gzip
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import paranorm
from paranorm.store.database import writing

pytestmark = pytest.mark.slow

DB = Path("paranorm.duckdb")
PAIRS = "This is a new sentence.\tこれは新しい文です。\n".encode()


@pytest.fixture
def refused(run):
    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def check(*arguments):
        before = contents()
        [line] = run("paranorm", *arguments, status=1).stderr.decode().splitlines()
        assert contents() == before
        return line

    return check


@pytest.mark.parametrize(
    "arguments",
    [
        ["export", "--format", "csv", "-o", DB],
        ["export", "--format", "csv", "-o", "link.csv"],
        ["export", "--format", "csv", "-o", f"{DB}.wal"],
        ["export", "--format", "csv", "-o", f"{DB}.rules/en.json"],
        ["export", "--rules", "phrases.txt", "-o", "phrases.txt"],
        ["report", "-o", DB],
        ["decisions", "-o", DB],
        ["phrases", "--export", DB],
        ["sql", "--write", f"COPY rules TO './{DB}'"],
        ["sql", "--write", f"copy (from rules) to {DB} (format csv)"],
    ],
    ids=lambda arguments: " ".join(map(str, arguments)),
)
def test_an_input_is_no_output(mined, refused, arguments):
    Path("link.csv").symlink_to(DB)
    Path("phrases.txt").write_text("settee => sofa\n")
    assert "also an input" in refused(*arguments)


def test_the_database_is_no_standard_output(mined):
    before = DB.read_bytes()
    with DB.open("ab") as output:
        done = subprocess.run([Path(sys.executable).with_name("paranorm"), "stats"], stdout=output)
    assert (done.returncode, DB.read_bytes()) == (1, before)


@pytest.mark.parametrize("name", ["x.en-ja.tsv", "x.en-ja.tsv.gz", "other.sqlite", "folder", "pipe"])
def test_other_files_are_no_database(refused, name):
    Path("x.en-ja.tsv").write_bytes(PAIRS)
    Path("x.en-ja.tsv.gz").write_bytes(gzip.compress(PAIRS))
    Path("folder").mkdir()
    os.mkfifo("pipe")
    with closing(sqlite3.connect("other.sqlite")) as other:
        other.execute("CREATE TABLE rules (x)")
    assert f"{name} is not a paranorm database" in refused("load", "x.en-ja.tsv", "--db", name)


def test_the_database_is_no_corpus(mined, refused):
    assert str(DB) in refused("load", DB, "--langs", "en,ja")


def test_a_truncated_archive_loads_nothing(root, refused):
    Path("x.en-ja.tsv.gz").write_bytes(gzip.compress((root / "db/sample.en-ja.tsv").read_bytes())[:-2000])
    assert "x.en-ja.tsv.gz" in refused("load", "x.en-ja.tsv.gz")


@pytest.mark.parametrize("kept", [0.0001, 0.002, 0.1, 0.5, 0.75])
@pytest.mark.parametrize("arguments", [["stats"], ["add", "settee", "sofa"]], ids=" ".join)
def test_a_truncated_database(mined, refused, arguments, kept):
    DB.write_bytes(DB.read_bytes()[: int(kept * DB.stat().st_size)])
    assert "damaged" in refused(*arguments)


def test_damage_to_any_block_is_found_or_harmless(mined):
    whole, rules, found = DB.read_bytes(), paranorm.read_rules(), []
    for start in range(20_000, len(whole), 2**18):
        DB.write_bytes(whole[:start] + b"damage" + whole[start + 6 :])
        try:
            assert paranorm.read_rules() == rules
        except paranorm.ParanormError as error:
            found.append(str(error))
    assert found
    assert all("damaged" in message and "\n" not in message for message in found)


def test_a_second_writer(mined, run):
    with writing():
        [line] = run("paranorm", "add", "settee", "sofa", status=1).stderr.splitlines()
    assert b"in use by another process" in line
