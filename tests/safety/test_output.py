"""No command loses data by writing a file."""

import os
import shutil
import stat
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm import Normalizer, ParanormError, Rule, RuleSet
from paranorm.corpus.catalog import remove_corpus
from paranorm.output import write_output, write_text
from paranorm.store.database import writing

NORMALIZER = Normalizer(RuleSet([Rule("1", "folder", "directory")], "en"))
DATABASE = Path("paranorm.duckdb")
CATALOG = 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Open the file"\nmsgstr "%s"\n'


@pytest.mark.parametrize(
    ("name", "existing", "replacement"),
    [
        ("a.txt", "add settee => sofa\n", ""),
        ("a.txt", "[en]\nblock cab  # house style\n", "[en]\nblock cab\n"),
        ("a.txt", "[de]\nblock Taxi\n", "[en]\nblock Taxi\n"),
        ("a.txt", "\ufeff# Style\r\nsofa, couch\r\nphoto => picture\r\n", "cab => cab, taxi\n"),
        ("a.txt", "block cab\na note that is no decision\n", "block cab\n"),
        ("README.md", "# Title\n", "<html>"),
        ("a.txt", "sofa, couch\n", "cab => cab, taxi\n"),
        ("index.html", "<p>Ours</p>", "<html>"),
        ("main.py", "print(1)\n", 'msgid ""'),
        ("de.json", '{"open": "Öffnen"}\n', '{"format": "paranorm-rules"}'),
        ("a.csv", "from,to\nphoto,picture\n", "minor,major\n"),
        ("a.csv", "en,de,note\nfolder,Ordner,\n", "minor,major\n"),
        ("a.en-de.tsv", "Open it\tÖffne es\n", "minor\tmajor\n"),
    ],
)
def test_authored_content_is_not_replaced_with_less(write, name, existing, replacement):
    write({name: existing})
    with pytest.raises(ParanormError, match="would lose its line"):
        write_text(name, replacement)
    assert Path(name).read_bytes() == existing.encode()


@pytest.mark.parametrize(
    ("existing", "replacement"),
    [
        ("add a => b\n", "[en]\nadd a => b\nblock c\n"),
        ("# Credit\ncab => cab, taxi\nphoto => photo, picture\n", ""),
        ("a => b ||| c ||| 0.5\n", ""),
        ('{"minor": "a => b", "major": "c"}\n', ""),
        ("add it ||| füge es hinzu\n", ""),
        ("minor,major\na => b,c\n", ""),
    ],
)
def test_generated_files_and_supersets_replace_a_file(write, existing, replacement):
    write({"a.txt": existing})
    write_text("a.txt", replacement)
    assert Path("a.txt").read_text() == replacement


@pytest.mark.parametrize("name", ["a.csv", "de.json", "a.txt"])
@pytest.mark.slow
def test_export_replaces_an_earlier_export(run, name):
    for pack in ("en", "de"):
        run("paranorm", "export", "--rules", pack, "-o", name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.csv", "en,de,note\nfolder,Ordner,ask Anna\n"),
        ("g.csv", "ask Anna\nen,de\nfolder,Ordner\n"),
        (
            "g.tbx",
            '<martif xml:lang="en"><termEntry><descrip type="definition">ask Anna</descrip>'
            '<langSet xml:lang="en"><tig><term>folder</term></tig></langSet>'
            '<langSet xml:lang="de"><tig><term>Ordner</term></tig></langSet></termEntry></martif>',
        ),
    ],
)
@pytest.mark.slow
def test_glossary_keeps_its_notes(root, write, run, name, content):
    write({name: content})
    result = run("paranorm", "terms", root / "db/sample-project", "--draft", name, status=1)
    assert b"would lose its text 'ask Anna'" in result.stderr


@pytest.mark.slow
def test_match_keeps_inputs_databases_and_reviewed_translations(write, run):
    write({"a.en-de.tsv": "Open the file\tDatei öffnen\n", "de.po": CATALOG % "", "done.po": CATALOG % "Öffnen"})
    write({"rules.txt": "a => b\n"})
    paranorm.load("a.en-de.tsv")
    shutil.copy(DATABASE, "backup.duckdb")
    for output in ("de.po", "rules.txt", "backup.duckdb", "done.po"):
        content = Path(output).read_bytes()
        run("paranorm", "match", "de.po", "--rules", "rules.txt", "-o", output, status=1)
        assert Path(output).read_bytes() == content
    write({"filled.po": (CATALOG % "Alt").replace('msgid "O', '#, fuzzy\nmsgid "O')})
    run("paranorm", "match", "de.po", "-o", "filled.po")
    assert "Datei öffnen" in Path("filled.po").read_text()


def test_copy_statement_keeps_a_decisions_file(mined, write, run):
    write({"mine.txt": "add settee => sofa\n"})
    assert b"would lose" in run("paranorm", "sql", "--write", "COPY rules TO 'mine.txt'", status=1).stderr


def test_edit_saved_after_reading_is_kept(write, monkeypatch):
    write({"a.md": "A folder.\n"})
    explain = Normalizer.explain

    def save_and_explain(*arguments, **options):
        write({"a.md": "A folder!\n"})
        return explain(*arguments, **options)

    monkeypatch.setattr(Normalizer, "explain", save_and_explain)
    with pytest.raises(ParanormError, match="changed by another process"):
        paranorm.fix_file("a.md", NORMALIZER)
    assert Path("a.md").read_text() == "A folder!\n"


def test_file_created_during_the_write_is_kept():
    with pytest.raises(ParanormError, match="changed by another process"), write_output("a.txt") as temporary:
        temporary.write_text("generated")
        Path("a.txt").write_text("authored")
    assert Path("a.txt").read_text() == "authored"


@pytest.mark.parametrize(
    ("protect", "message"),
    [(lambda path: path.chmod(0o444), "read-only"), (lambda path: Path("b.md").hardlink_to(path), "hard links")],
)
def test_protected_file_is_refused(write, protect, message):
    write({"a.md": "A folder.\n"})
    protect(Path("a.md"))
    with pytest.raises(ParanormError, match=message):
        paranorm.fix_file("a.md", NORMALIZER)
    assert Path("a.md").read_text() == "A folder.\n"


def test_owner_group_mode_and_extended_attributes_are_kept(write):
    write({"a.md": "A folder.\n"})
    try:
        os.setxattr("a.md", "user.reviewer", b"ada")
        os.chown("a.md", 1234, 5678)
    except AttributeError, OSError:
        pytest.skip("needs root, and a file system with extended attributes")
    Path("a.md").chmod(0o640)
    paranorm.fix_file("a.md", NORMALIZER)
    status = Path("a.md").stat()
    assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (1234, 5678, 0o640)
    assert (os.getxattr("a.md", "user.reviewer"), Path("a.md").read_text()) == (b"ada", "A directory.\n")


def test_removed_corpus_leaves_no_text_and_keeps_user_objects(write):
    write({"a.en-de.tsv": "Zebra audits are overdue\tZebraprüfungen sind fällig\n", "b.en-de.tsv": "Close it\tZu\n"})
    paranorm.load(["a.en-de.tsv", "b.en-de.tsv"])
    paranorm.mine("en", method="paper", tag=False)
    with paranorm.open_memory("de") as memory:
        assert memory.match("zebra audits are overdue")
    with duckdb.connect(DATABASE) as connection:
        connection.execute(
            "CREATE SCHEMA own; CREATE TABLE own.notes AS SELECT 7 AS n; CREATE VIEW v AS FROM own.notes"
        )
    DATABASE.chmod(0o640)
    remove_corpus("a.en-de.tsv")
    files = [path for path in Path().rglob("*") if path.is_file() and path.suffix != ".tsv"]
    assert [path for path in files if b"zebra" in path.read_bytes().lower()] == []
    assert stat.S_IMODE(DATABASE.stat().st_mode) == 0o640
    with duckdb.connect(DATABASE, read_only=True) as connection:
        assert connection.execute("SELECT n, text FROM v, segments ORDER BY ALL").fetchall() == [
            (7, "Close it"),
            (7, "Zu"),
        ]


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_files_beside_a_database_are_no_more_readable_than_it(mined, mode):
    def collect_shared_bits():
        return {path.stat().st_mode & 0o066 for path in Path().rglob("*") if path != DATABASE and path.is_file()}

    assert collect_shared_bits() == {0}
    DATABASE.chmod(mode)
    with writing() as connection:
        connection.execute("CREATE TABLE own AS SELECT 1; COMMIT; BEGIN")
        assert Path(f"{DATABASE}.wal").exists()
        assert collect_shared_bits() == {mode & 0o066}
    assert collect_shared_bits() == {0}
