import json
import subprocess
import sys
from pathlib import Path

import pytest

import paranorm
from paranorm.memory.fitting import fit


def found(text, to="de", **options):
    with paranorm.open_memory(to, **options) as memory:
        return [(match.translation, match.kind) for match in memory.match(text)]


def test_exact_matches_come_first_and_each_names_its_source_corpus_and_rules(memory):
    assert found("Can't open the file.") == [
        ("Öffnen unmöglich.", "exact"),
        ("Datei kann nicht geöffnet werden", "form"),
    ]
    with paranorm.open_memory("de", rules="rules.txt") as opened:
        exact, reworded = opened.match("Remove the folder")
    assert (exact.kind, exact.corpora, exact.rules) == ("exact", ["viewer.en-de.tsv"], [])
    assert reworded[:4] == ("Ordner löschen", "Delete the folder", "wording", ["editor.en-de.tsv"])
    assert [{rule.minor, rule.major} <= {"remove", "delete", "erase"} for rule in reworded.rules] == [True, True]


def test_only_the_wanted_language_is_found(memory):
    assert found("delete the folder", "fr") == [("Supprimer le dossier", "form")]
    assert found("ordner löschen", "en", lang="de") == [("Delete the folder", "form")]
    assert found("Delete the folder?") == found("") == found("!!") == []
    assert found("...") == [("…", "exact")]
    with pytest.raises(paranorm.ParanormError, match="only in de, en, fr"):
        found("Save", "it")


@pytest.mark.slow
def test_the_index_is_built_once_and_follows_the_corpora_and_rules(memory, run):
    notes = []
    for _ in range(2):
        assert found("Erase the folder", "fr", note=notes.append) == []
    assert sum("Indexing" in note for note in notes) == 1
    run("paranorm", "add", "erase => delete", "--lang", "en")
    assert found("Erase the folder", "fr") == [("Supprimer le dossier", "wording")]
    Path("more.en-de.tsv").write_text("Quit now\tJetzt beenden\n")
    paranorm.load("more.en-de.tsv")
    assert found("quit now") == [("Jetzt beenden", "form")]
    run("paranorm", "corpora", "remove", "more.en-de.tsv")
    assert found("quit now") == []


def test_a_database_with_another_reader_is_searched_all_the_same(memory):
    hold = "import duckdb; c = duckdb.connect('paranorm.duckdb', read_only=True); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        reader.stdout.readline()
        assert found("save") == [("Speichern", "form")]
        reader.communicate(b"\n")


@pytest.mark.parametrize(
    ("source", "translation", "text", "fitted"),
    [
        ("%s of %d", "%s von %d", "{name} of {count:d}", "{name} von {count:d}"),
        ("%s to %s", "%2$s: %1$s", "%(a)s to %(b)s", "%(b)s: %(a)s"),
        ("{a} to {b}", "{b}: {a}", "%s to %5d", "%2$5d: %1$s"),
        ("{a} to {b}", "{b}: {a}", "{} to {:.1f}", "{1:.1f}: {0}"),
        ("%2 by %1", "%1: %2", "%1 by %2", "%2: %1"),
        ("%2$s by %1$s", "%s: %s", "{work} by {author}", "{author}: {work}"),
        ("{a} and {a}", "{a} und {a}", "%1 and %2", None),
        ("%s", "%s %s", "{0}", None),
        ("_Open", "Ö_ffnen", "&Open", "Ö&ffnen"),
        ("_Open", "開く(_O)", "&Open", "開く(&O)"),
        ("_Open", "開く(_O)", "Open", "開く"),
        ("Open", "Öffnen", "_Open", "Öffnen"),
    ],
)
def test_placeholders_and_accelerators_follow_the_query(source, translation, text, fitted):
    assert fit(translation, source, text) == fitted


@pytest.mark.slow
def test_the_command_takes_a_text_or_lines(memory, run):
    table = run("paranorm", "match", "Copy {file} to {place}", "--to", "de").stdout.decode()
    assert "Nach {place}: {file} kopieren" in table
    assert "editor.en-de.tsv" in table
    lines = b"erase the folder\r\n\xff\n\nSave"
    rows = run("paranorm", "match", "--to", "de", "--rules", "rules.txt", "--limit", 1, input=lines).stdout.decode()
    assert [row.split("\t")[:3] for row in rows.splitlines()[1:]] == [
        ["1", "erase the folder", "Ordner löschen"],
        ["4", "Save", "Speichern"],
    ]
    records = run("paranorm", "match", "--to", "de", "--format", "json", input=lines).stdout.splitlines()
    assert [len(json.loads(record)["matches"]) for record in records] == [0, 0, 0, 1]
    assert b"--to" in run("paranorm", "match", "Save", status=1).stderr
