from pathlib import Path

import duckdb
import pytest

from paranorm import ParanormError
from paranorm.output import write_output
from paranorm.store.database import reading, writing
from paranorm.store.definitions import definition, sql_files


def test_a_newer_format_is_refused():
    with writing("new.duckdb", create=True) as connection:
        connection.execute("UPDATE paranorm_format SET version = 99")
    with pytest.raises(ParanormError, match=r"format version 99.*upgrade paranorm"), reading("new.duckdb"):
        pass


@pytest.mark.parametrize("opening", [reading, writing])
@pytest.mark.parametrize("name", ["notes.txt", "rows.csv", "empty.duckdb", "other.duckdb"])
def test_other_files_are_refused_and_left_as_they_are(opening, name):
    if name == "other.duckdb":
        duckdb.connect(name).execute("CREATE TABLE rules (x INT)").close()
    else:
        Path(name).write_text("" if name.startswith("empty") else "a,b\n1,2\n")
    before = Path(name).read_bytes()
    with pytest.raises(ParanormError, match="not a paranorm database"), opening(name):
        pass
    assert Path(name).read_bytes() == before


def test_a_failed_first_write_leaves_no_file():
    with pytest.raises(KeyboardInterrupt), writing("first.duckdb", create=True):
        raise KeyboardInterrupt
    assert list(Path().iterdir()) == []


def test_output_appears_whole_or_not_at_all():
    Path("out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), write_output("out.txt") as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("out.txt", "old")]


def test_output_never_replaces_an_input():
    Path("in.txt").write_text("mine")
    Path("link.txt").symlink_to("in.txt")
    with pytest.raises(ParanormError, match="also an input"), write_output("link.txt", inputs=["in.txt"]):
        pass


def test_relation_names_are_unique_and_match_their_files(root):
    assert len(list((root / "sql").rglob("*.sql"))) == len(sql_files())
    for name, path in sql_files().items():
        assert f"{definition(name).kind} {name}" in path.read_text(encoding="utf-8")
        assert definition(name).description
