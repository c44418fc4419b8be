import gzip
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from paranorm.corpus.catalog import remove_corpora
from paranorm.corpus.loading import load
from paranorm.errors import ParanormError


def catalog(text, lang=""):
    header = f"Language: {lang}\\nContent-Type: text/plain; charset=UTF-8\\n"
    return f'msgid ""\nmsgstr "{header}"\n\nmsgid "Open"\nmsgstr "{text}"\n'


@pytest.fixture
def folder(write, tsv):
    files = {
        "a.en-fr.tsv.gz": gzip.compress(tsv.encode()),
        "b.de-en.tsv": "Ein Hund.\tA dog.\nallein\n",
        "more/c.en": "A cat.\n",
        "more/c.nl": "Een kat.\n",
        "more/copy.en-fr.tsv": tsv,
        "po/de.po": catalog("Öffnen"),
        "po/app.pot": catalog(""),
        "SOURCES.tsv": "program\tlicence\nsed\tGPL\n",
        "package.json": '{\n"name": "app"\n}\n',
        "notes.txt": "To do\n",
        "tool.pl": "print 1;\n",
        "logo.png": b"\x89PNG\0\0\0",
        "README.md": "About\n",
        ".git/x.en-fr.tsv": "Hidden\tCaché\n",
    }
    for name, content in files.items():
        write(f"data/{name}", content)
    Path("data/more/up").symlink_to("..")


def test_a_folder_loads_its_corpora_and_names_the_rest(folder, stored, rows):
    loaded = load("data")
    assert [(one.name, one.corpus_id) for one in loaded] == [
        ("a.en-fr.tsv.gz", 1),
        ("b.de-en.tsv", 2),
        ("more/c.en + more/c.nl", 3),
        ("more/copy.en-fr.tsv", 1),
        ("po/de.po", 5),
    ]
    others = [{"de": "Ein Hund.", "en": "A dog."}, {"en": "A cat.", "nl": "Een kat."}, {"en": "Open", "de": "Öffnen"}]
    assert stored() == rows + others
    names = ["SOURCES.tsv", "logo.png", "notes.txt", "package.json", "po/app.pot", "tool.pl"]
    assert sorted(loaded.left_out) == [f"data/{name}" for name in names]


def test_one_summary(folder, run):
    first, *others = run("paranorm", "load", "data").stderr.decode().splitlines()
    assert first == (
        "data: loaded 8 rows of en, fr, de, nl as 4 corpora; skipped 1 empty or untranslated; 1 corpus already loaded"
    )
    assert all(line.startswith("  left out data/") for line in others)
    assert str(load("data")).startswith("data: nothing was added; 5 corpora already loaded\n")


def test_several_corpora_are_removed_together_or_not_at_all(folder, stored):
    load("data")
    with pytest.raises(ParanormError, match=r"no corpus other/\*"):
        remove_corpora(["1", "other/*"])
    assert [corpus.corpus_id for corpus in remove_corpora(["1", "*.tsv*", "more/c.nl"])] == [1, 2, 3]
    assert stored() == [{"en": "Open", "de": "Öffnen"}]


def test_many_files_are_summed_up_too(write):
    files = [write(f"{number}.en-de.tsv", f"Room {number}\tRaum {number}\n") for number in range(11)]
    assert str(load(files)) == "11 files: loaded 11 rows of en, de as 11 corpora"
    assert len(str(load(files[:2])).splitlines()) == 2


@pytest.mark.parametrize(("langs", "count"), [("en,de", 2), ("de,en,nl", 3)])
def test_langs_chooses_among_the_files_and_renames_none(folder, stored, langs, count):
    Path("data/SOURCES.tsv").unlink()
    loaded = load("data", langs=langs)
    assert (len(stored()), stored()[0]) == (count, {"de": "Ein Hund.", "en": "A dog."})
    assert loaded.left_out["data/a.en-fr.tsv.gz"] == "not in the chosen languages"


def test_langs_names_the_files_that_name_no_language(write, stored):
    write("pairs/a.tsv", "A dog.\tEin Hund.\n")
    write("prose/a.txt", "A cat.\n")
    write("prose/b.de.txt", "Eine Katze.\n")
    load("pairs", langs="en,de")
    load("prose", langs="en")
    assert stored() == [{"en": "A dog.", "de": "Ein Hund."}, {"en": "A cat."}]


def test_subfolders_that_are_named_for_languages(write, stored):
    write("data/de-en/train.tsv", "Ein Hund.\tA dog.\n")
    write("data/en/test.txt", "A cat.\n")
    write("data/nl/test.txt", "Een kat.\n")
    write("data/po/be.po", catalog("Adčynić", "be@latin"))
    write("data/po/fr.po", catalog("Ouvrir", "en"))
    assert [one.langs for one in load("data")] == [("de", "en"), ("en", "nl"), ("en", "be-Latn"), ("en", "fr")]
    load("data", langs="nl")
    assert stored()[4:] == [{"nl": "Een kat."}]


@pytest.mark.parametrize(("name", "content"), [("d.en-fr.tsv.gz", gzip.compress(b"a\tb\n")[:-9]), ("d.zip", b"PK\3\4")])
def test_a_damaged_file_stops_a_directory_of_corpora(tsv, write, name, content):
    write("data/a.en-fr.tsv", tsv)
    write(f"data/{name}", content)
    with pytest.raises(ParanormError, match=f"{name} is truncated or damaged"):
        load("data")
    assert not Path("paranorm.duckdb").exists()


def test_a_damaged_catalog_is_left_out(folder, write):
    write("data/po/fr.po", catalog('Ouvrir"'))
    assert "it is not valid PO at line 5" in load("data").left_out["data/po/fr.po"]


def test_a_folder_without_corpora(write):
    write("src/main.c", "int main;\n")
    with pytest.raises(ParanormError, match=r"no corpus files to load; left out src/main\.c"):
        load("src")


def test_an_archive_in_a_folder(tsv, write):
    with zipfile.ZipFile(write("data/all.zip", b""), "w") as archive:
        archive.writestr("inner/x.en-fr.tsv", tsv)
        archive.writestr("run.py", "pass")
    loaded = load("data")
    assert ([one.name for one in loaded], list(loaded.left_out)) == (
        ["all.zip/inner/x.en-fr.tsv"],
        ["data/all.zip/run.py"],
    )


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_a_locale_folder(write, stored):
    for locale, said, text in [("de_DE", "", "Öffnen"), ("en", "en", "Open"), ("fr", "de", "Ouvrir")]:
        source = write(f"locale/{locale}/LC_MESSAGES/app.po", catalog(text, said))
        subprocess.run(["msgfmt", source, "-o", source.with_suffix(".mo")], check=True)
    source.unlink()
    write("locale/nl/app.po", catalog("Openen"))
    assert [one.name for one in load("locale")] == ["de_DE/LC_MESSAGES/app.po", "fr/LC_MESSAGES/app.mo", "nl/app.po"]
    assert stored() == [{"en": "Open", "de": "Öffnen"}, {"en": "Open", "fr": "Ouvrir"}, {"en": "Open", "nl": "Openen"}]
