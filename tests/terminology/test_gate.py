"""Decisions, fixes, selection and the output of `paranorm check`."""

import json
import os
import subprocess
from pathlib import Path

import pytest

import paranorm
from paranorm import ParanormError

COMMIT = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a"


def check_decided(lines, **options):
    Path("decisions.txt").write_text(f"[de]\n{lines}\n")
    return paranorm.check_project(decisions="decisions.txt", langs="de", **options).findings


def read_german(key):
    return json.loads(Path("locales/de.json").read_text())[key]


def test_decided_term_holds_only_where_the_source_has_it(sample_project):
    errors = [each for each in check_decided("term delete => löschen", fix=True) if each.severity == "error"]
    assert [(each.check, each.key, each.wording, each.kept) for each in errors] == [
        ("glossary", "note.delete", "entfernen", None)
    ]
    assert (read_german("note")["delete"], read_german("tag")["remove"]) == ("Notiz löschen", "Schlagwort entfernen")


def test_translations_can_be_admitted_and_forbidden(sample_project):
    findings = check_decided("allow folder => Verzeichnis\nforbid delete => entfernen\nterm password => Passwort")
    assert [(each.check, each.wording) for each in findings] == [("glossary", "entfernen")]


@pytest.mark.parametrize("decision", ["term folder => Verzeichnis", "add Ordner => Verzeichnis"])
def test_fix_leaves_a_noun_whose_article_may_change(sample_project, decision):
    findings = check_decided(decision, fix=True)
    folder = read_german("folder")
    assert (folder["open"], folder["title"]) == ("Verzeichnis öffnen", "Verzeichnis")
    assert (folder["new"], folder["empty"]) == ("Neuer Ordner", "Dieser Ordner ist leer.")
    assert {each.key for each in findings if each.kept and each.wording == "Ordner"} == {"folder.new", "folder.empty"}


def test_fix_takes_the_form_that_the_project_has_in_that_context(add_messages):
    add_messages(en="Search in all folders", de="Suche in allen Ordnern")
    key = add_messages(en="Look in all folders", de="Nachsehen in allen Verzeichnissen")
    check_decided("term folder => Ordner", fix=True)
    assert read_german(key) == "Nachsehen in allen Ordnern"


@pytest.mark.parametrize(
    ("lang", "source", "text", "decisions", "wording"),
    [
        ("ja", "Delete the account", "アカウントを消す", "term delete => 削除", "アカウントを消す"),
        ("ja", "Format", "整形する", "term format => 形式", "整形"),
        (
            "de",
            "Identifier(s)",
            "Kennung(en)",
            "term identifier => Bezeichner\nforbid identifier => Kennung",
            "Kennung",
        ),
        ("de", "Delete account", "Konto schließen", "term account => Benutzerkonto", "Konto schließen"),
        ("de", "Folder name", "Ordnername", "term folder => Verzeichnis", "Ordnername"),
        ("de", "Folder name", "Ordnername", "term folder => Verzeichnis\nforbid folder => Ordner", "Ordnername"),
    ],
)
def test_fix_needs_a_word_that_renders_only_the_term(write, lang, source, text, decisions, wording):
    content = json.dumps({"a": text})
    write({"l/en.json": json.dumps({"a": source}), f"l/{lang}.json": content, "d.txt": f"[{lang}]\n{decisions}"})
    [finding] = paranorm.check_project(decisions="d.txt", fix=True).findings
    assert (finding.wording, Path(f"l/{lang}.json").read_text()) == (wording, content)


def test_excluded_file_is_still_the_source(sample_project, write):
    expected = paranorm.check_project(langs="de").findings
    write({"paranorm.toml": 'exclude = ["locales/en.json"]'})
    assert expected and paranorm.check_project(langs="de").findings == expected


def test_baseline_commit_reports_a_unit_whose_source_changed(write):
    write({"l/en.json": '{"a": "Share folder", "b": "Note"}', "l/de.json": '{"a": "Ordner teilen", "b": "Zettel"}'})
    subprocess.run(COMMIT, shell=True, check=True)
    write({"l/en.json": '{"a": "Share note", "b": "Note"}'})
    assert [each.key for each in check_decided("term note => Notiz", baseline_commit="HEAD")] == ["a"]


@pytest.mark.slow
def test_exit_status_and_draft(sample_project, run):
    run("paranorm", "check")
    Path("decisions.txt").write_text("# Ours\n[de]\nallow delete => entfernen\n")
    run("paranorm", "terms", "--draft", "decisions.txt")
    draft = Path("decisions.txt").read_text()
    assert draft.startswith("# Ours\n") and "term folder => Ordner" in draft and "term delete" not in draft
    result = run("paranorm", "check", "--decisions", "decisions.txt", "--output-format", "github", status=1)
    assert result.stdout.splitlines()[-1] == b"::notice title=paranorm::2 errors and 3 warnings"
    run("paranorm", "check", "docs", "--strict", status=1)
    Path("empty").mkdir()
    assert b"no file was read" in run("paranorm", "check", "empty", status=2).stderr


def test_baseline_commit_reports_only_changed_units(add_messages):
    subprocess.run(COMMIT, shell=True, check=True)
    key = add_messages(en="Copy folder", de="Verzeichnis kopieren", fr="Copier le dossier", es="Copiar carpeta")
    assert [each.key for each in paranorm.check_project(baseline_commit="HEAD").findings] == [key]
    with pytest.raises(ParanormError, match="is no commit"):
        paranorm.check_project(baseline_commit="--all")


def test_configuration_selects_checks_by_path_and_rules_by_category(sample_project, write):
    write({"docs/b.md": "It isn't a cab.\n"})
    write(
        {
            "paranorm.toml": 'rules = "en"\nignore = ["synonym", "inconsistent-term"]\n'
            '[[overrides]]\npaths = ["fr.json"]\nselect = ["reused-translation"]\n'
        }
    )
    findings = paranorm.check_project().findings
    assert {(each.check, each.lang) for each in findings} == {
        ("rule", None),
        ("reused-translation", "fr"),
        ("wording-variant", "en"),
    }
    assert [each.wording for each in findings if each.check == "rule"] == ["isn't"]
    with pytest.raises(ParanormError, match="there is no check 'typo'"):
        paranorm.check_project(select=["typo"])


def test_standard_input_replaces_one_file(sample_project, run):
    content = (
        Path("locales/es.json").read_text().replace("clave", "contraseña").replace("Mover carpeta", "Mover directorio")
    )
    result = run(
        "paranorm", "check", "--stdin-filename", "locales/es.json", "--output-format", "json", input=content.encode()
    )
    assert [(each["file"], each["wording"]) for each in json.loads(result.stdout)] == [
        ("locales/es.json", "directorio")
    ]


def test_unreadable_file_is_an_error_and_stops_no_other(sample_project, write):
    write({"locales/it.json": "{", "bad.xlf": "<xliff><file>"})
    result = paranorm.check_project(langs="es")
    assert (len(result.findings), result.errors[1:]) == (1, ["locales/it.json, line 1: it is not valid JSON"])
    assert result.errors[0].startswith("bad.xlf: ")


def test_sarif_conforms_to_its_schema(sample_project, run):
    if not (schema := os.environ.get("PARANORM_TEST_SARIF_SCHEMA")):
        pytest.skip("needs PARANORM_TEST_SARIF_SCHEMA")
    import jsonschema

    log = json.loads(run("paranorm", "check", "--output-format", "sarif").stdout)
    jsonschema.validate(log, json.loads(Path(schema).read_bytes()))
    assert len(log["runs"][0]["results"]) == 6


@pytest.mark.parametrize(
    ("source", "text", "decision"),
    [
        ("Record", "Aufnehmen", "record => Aufnahme"),
        ("Trending links", "Angesagte Links", "trending => Trends"),
        ("Always delete", "Immer entfernen", "delete => Löschen"),
    ],
)
def test_fix_does_not_change_the_part_of_speech(write, source, text, decision):
    sources, texts = {"a": source, "b": "Links", "c": "Always"}, {"a": text, "b": "Links ", "c": "Immer"}
    write({"l/en.json": json.dumps(sources), "l/de.json": json.dumps(texts)})
    [finding] = check_decided(f"term {decision}", fix=True)
    assert finding.wording in text.split() and json.loads(Path("l/de.json").read_text()) == texts
