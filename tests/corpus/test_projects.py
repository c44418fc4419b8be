"""Loading the locale sets and the documentation of a repository."""

import json
import shutil
import subprocess

import pytest

import paranorm
from paranorm.corpus.loading import load
from paranorm.errors import ParanormError
from paranorm.text.markup import strip_markup

PAGE = "# Install\n\nRun `setup` in the folder.\n\n## Use\n\n- Open the 2 files\n- Close it\n\nThat is all of it.\n"
GERMAN_PAGE = (
    "# Einrichten\n\nStarte `setup` im Ordner.\n\n"
    "## Nutzung\n\n- Öffne die 2 Dateien\n- Schließe es\n\nDas ist alles.\n"
)


@pytest.fixture
def project(write):
    def write_files(files):
        for name, content in files.items():
            write(f"app/{name}", content if isinstance(content, str | bytes) else json.dumps(content))
        return "app"

    return write_files


def test_sets_are_joined_by_key_and_other_files_are_named(project, stored):
    files = {
        "l/en.json": {"a": {"save": "Save"}, "ok": "OK", "new": "New", "n_one": "A file", "n_other": "Files"},
        "l/pl.json": {"n_few": "Pliki", "n_other": "Plików", "n_one": "Plik", "ok": "OK", "a": {"save": "Zapisz"}},
        "l/de.json": {"old": "Alt", "new": "", "a": {"save": "Speichern"}},
        "l/zz.json": {"new": "Zz"},
        "l/fr.json": '{"new": ',
        "package.json": {"name": "app"},
        "data/x.json": '{\n"a": "b"}',
        "src/a.ts": "let a",
        "src/a.pl": "print 1",
        "ci.yml": "a: b",
    }
    loaded = load(project(files))
    assert stored() == [
        {"en": "Save", "de": "Speichern", "pl": "Zapisz"},
        {"en": "A file", "pl": "Plik"},
        {"en": "Files", "pl": "Plików"},
    ]
    assert str(loaded).splitlines()[0].startswith("l/*.json: loaded 3 rows of en, de, pl as corpus 1")
    assert sorted(loaded.left_out) == sorted(f"app/{name}" for name in list(files)[3:])
    assert loaded.left_out["app/l/fr.json"] == "line 1: it is not valid JSON"
    with pytest.raises(ParanormError, match=r"fr\.json, line 1"):
        load(["app/l/en.json", "app/l/fr.json"])


@pytest.mark.parametrize(
    "files",
    [
        {"l/en-us.json": {"k": "Open the file"}, "l/de.json": {"k": "Datei öffnen"}},
        {"locale/de/app.json": {"Open the file": "Datei öffnen"}},
        {"m.properties": "k=Open the file", "m_de.properties": "k=Datei \\u00f6ffnen"},
        {
            "Base.lproj/A.strings": '"k" = "Open the file";',
            "de.lproj/A.strings": '"k" = "Datei öffnen";'.encode("utf-16"),
        },
        {"x.en.yml": "\ufeffen:\r\n  j: J # note\r\n  k: Open the file\r\n", "x.de.yml": "de:\n  k: Datei öffnen\n"},
        {"l/en.json": '// note\n{"k": "Old", "k": "Open the file"}', "l/de.json": {"k": "Datei öffnen"}},
    ],
    ids=lambda files: next(iter(files)),
)
def test_source_locale_is_worked_out(project, stored, files):
    load(project(files))
    assert stored() == [{"en": "Open the file", "de": "Datei öffnen"}]


def build_android_strings(text):
    return f'<resources><string name="a">{text}</string></resources>'


def build_catalog(lang, text):
    return f'msgid ""\nmsgstr "Language: {lang}\\n"\n\nmsgid "menu.quit"\nmsgstr "{text}"\n'


@pytest.mark.parametrize(
    ("text", "langs", "expected"),
    [
        ("打开文件", None, {"zh": "打开文件", "en": "Open file"}),
        ("Datei öffnen", "de,en", {"de": "Datei öffnen", "en": "Open file"}),
        ("Datei öffnen", None, {"en": "Open file"}),
    ],
)
def test_default_file_is_not_taken_for_english(project, stored, text, langs, expected):
    files = {"values/strings.xml": text, "values-en/strings.xml": "Open file"}
    [summary] = load(project({name: build_android_strings(each) for name, each in files.items()}), langs=langs)
    assert stored() == [expected]
    assert ("skipped the default file" in str(summary)) == (len(expected) == 1)


@pytest.mark.parametrize(
    "files",
    [
        {"l/en.po": build_catalog("en", "Quit"), "l/ru.po": build_catalog("ru", "Выход")},
        {"locales/en.default.json": {"a": "Quit"}, "locales/ru.json": {"a": "Выход"}},
        {"package.nls.json": {"a": {"message": "Quit", "comment": ["b"]}}, "package.nls.ru.json": {"a": "Выход"}},
        {"l/en.json": {"a_one": "Quit", "a_other": ""}, "l/ru.json": {"a_one": "Выход", "a_few": "", "a_many": ""}},
    ],
)
def test_keys_that_differ_in_form_are_joined(project, stored, files):
    load(project(files))
    assert stored() == [{"en": "Quit", "ru": "Выход"}]


def test_damaged_fixtures_do_not_stop_a_project(project, stored):
    damaged = {
        "a.csv": b"en,de\nCaf\xe9,x\n",
        "b.jsonl": '{"en": "a", "de": "b"}\n{',
        "c.zip": b"PK\3\4",
        "d.xlf": "<xliff>",
    }
    loaded = load(project({"l/en.json": {"a": "Quit"}, "l/de.json": {"a": "Beenden"}} | damaged))
    assert stored() == [{"en": "Quit", "de": "Beenden"}]
    assert sorted(loaded.left_out) == [f"app/{name}" for name in damaged]


def test_archive_gives_the_rows_of_its_directory(project):
    load(project({"l/en.json": {"k": "Open"}, "l/de.json": {"k": "Auf"}, "main.py": "pass"}))
    for format in ("zip", "xztar"):
        assert [summary.already_loaded for summary in load(shutil.make_archive("x", format, ".", "app"))] == [True]


def test_build_output_that_git_ignores_is_left_out(project):
    files = {
        f"{directory}/l/{lang}.json": {"k": directory + lang} for directory in ("src", "dist") for lang in ("en", "de")
    }
    project(files | {".gitignore": "dist\n"})
    subprocess.run(["git", "init", "-q", "app"], check=True)
    assert [summary.name for summary in load("app")] == ["src/l/*.json"]


def test_units_keep_context_plural_forms_whitespace_and_region(write, query):
    entries = 'msgctxt "verb"\nmsgid "A\\tB\\n"\nmsgstr "甲\\t乙\\n"\n\n'
    entries += '#, fuzzy, c-format\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] "丙"\n'
    load(write("zh_TW.po", entries))
    assert query("SELECT * EXCLUDE (corpus_id) FROM translation_units ORDER BY key") == [
        ("zh-TW", "A\tB\n", "verb", None, "translated", None, "A\tB\n", "甲\t乙\n"),
        ("zh-TW", "a", None, "0", "unfinished", "printf", "b", "丙"),
    ]
    with paranorm.open_memory("zh", lang="en") as memory:
        assert [match.translation for match in memory.match("a b")] == ["甲 乙"]


def test_documents_are_paired_by_structure(project, stored):
    load(project({"docs/en/a.md": PAGE, "docs/de/a.md": GERMAN_PAGE, "docs/en/b.md": "Only in English.\n"}))
    rows = stored()
    assert rows[1] == {"en": "Run \ufffc in the folder.", "de": "Starte \ufffc im Ordner."}
    assert [len(row) for row in rows] == [2] * 6 + [1]
    assert rows[-1] == {"en": "Only in English."}


@pytest.mark.parametrize(
    ("old", "new", "unpaired"),
    [
        ("`setup`", "`install`", "Run \ufffc in the folder."),
        ("- Schließe es\n", "", "Open the 2 files"),
        ("die 2 Dateien", "die 3 Dateien", "Open the 2 files"),
        ("Das ist alles.", "Das ist alles. " * 9, "That is all of it."),
    ],
)
def test_outdated_block_is_not_paired(project, stored, old, new, unpaired):
    load(project({"README.md": PAGE, "README.de.md": GERMAN_PAGE.replace(old, new)}))
    assert {"en": unpaired} in stored()
    assert any(len(row) == 2 for row in stored())


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("<ul><li>One</li><li>Two &amp; <b>th</b>ree</li></ul>", "One Two & three"),
        ("{n, plural, one {# new file} other {# new files}} in {d, date, short}", "\ufffc new files in \ufffc"),
        ("Usage: copy <file> if a < b", "Usage: copy <file> if a < b"),
        ("Run <code>ls</code> <icon/>", "Run \ufffc \ufffc"),
    ],
)
def test_markup_is_no_words(message, expected):
    assert strip_markup(message) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "set_count"),
    [
        *((name, 1) for name in ("antennapod", "icecubes", "iina", "jabref", "jellyfin", "qbittorrent")),
        *(("mastodon", 6), ("zulip", 2), ("fastapi-docs", 2), ("docusaurus-docs", 1), ("hugo-docs", 1)),
    ],
)
def test_real_project_loads_as_it_stands(shared, name, set_count):
    loaded = load(shared / f"projects/{name}.tar.xz")
    assert len({summary.locale_set for summary in loaded if summary.rows}) == set_count
    assert len(loaded.left_out) <= 3
