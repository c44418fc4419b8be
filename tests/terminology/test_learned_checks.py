"""What `check` finds with no configuration."""

import json
from pathlib import Path

import pytest

import paranorm
from paranorm.terminology.words import WordSplitter, tokenize_sources


def summarize(findings):
    return {(finding.check, finding.lang, finding.wording, finding.standard) for finding in findings}


def test_sample_project_has_each_learned_finding_at_its_position(sample_project):
    findings = paranorm.check_project().findings
    assert summarize(findings) == {
        ("inconsistent-term", "de", "Verzeichnis", "Ordner"),
        ("inconsistent-term", "de", "entfernen", "löschen"),
        ("inconsistent-term", "es", "clave", "contraseña"),
        ("inconsistent-translation", "fr", "Réglages", "Paramètres"),
        ("reused-translation", "fr", "Activer la synchronisation", ""),
        ("wording-variant", "en", "sub-folder", "subfolder"),
    }
    for finding in findings:
        line = Path(finding.file).read_text().splitlines()[finding.line - 1]
        assert line[finding.column - 1 : finding.end_column - 1] == finding.wording
    assert '"Verzeichnis" for "folder"; 7 of 8 messages have "Ordner"' in [each.evidence for each in findings]
    assert paranorm.check_project().findings == findings


def test_inflections_compounds_and_other_senses_are_not_reported(add_messages):
    keys = [
        add_messages(
            en="Delete folders", de="Aus Ordnern gelöscht", fr="Supprimer les dossiers", es="Eliminar carpetas"
        ),
        add_messages(en="Open target folder", de="Zielordner öffnen", fr="Ouvrir le dossier cible", es="Abrir carpeta"),
        add_messages(en="Open", de="Öffnen", fr="Ouvrir", es="Abrir"),
        add_messages(en="Open", de="Ausstehend", fr="En cours", es="Pendiente"),
    ]
    assert [finding for finding in paranorm.check_project().findings if finding.key in keys] == []


def test_context_separates_the_translations_of_one_source(write):
    entry = 'msgctxt "{}"\nmsgid "Close"\nmsgstr "{}"\n\n'
    write({"a/de.po": entry.format("verb", "Schließen") + entry.format("distance", "Nah")})
    assert paranorm.check_project("a").findings == []
    message = "<context><name>{}</name><message><source>Close</source><translation>{}</translation></message></context>"
    write({"b/app_de.ts": f'<TS language="de">{message.format("A", "Schließen")}{message.format("B", "Beenden")}</TS>'})
    assert summarize(paranorm.check_project("b").findings) == {
        ("inconsistent-translation", "de", "Beenden", "Schließen")
    }


def test_wording_is_reported_only_where_the_project_varies(write):
    write({"a.md": "The home page. Two home pages. A homepage. An e-mail. A command-line tool, `homepage`.\n"})
    write({"b.md": "On the command line. The command line. You set up the setup of a setup.\n"})
    write({"c.md": "<!-- paranorm: ignore -->\nA homepage.\n"})
    [finding] = paranorm.check_project().findings
    assert (finding.file, finding.wording, finding.standard) == ("a.md", "homepage", "home page")


def test_named_file_is_checked_against_its_locale_set(sample_project):
    assert {finding.file for finding in paranorm.check_project("locales/es.json").findings} == {"locales/es.json"}


def test_unspaced_and_compound_words_are_split_by_the_project_itself():
    assert WordSplitter("de", {"Ziel": 2, "Ordner": 9, "Zielordner": 1}).split_word("Zielordner") == ["Ziel", "ordner"]
    assert WordSplitter("ja", {"設定": 9, "画面": 4, "新設定画面": 1}).split_word("新設定画面") == [
        "新",
        "設定",
        "画面",
    ]


def test_source_terms_join_inflections_and_particles_but_not_derivations():
    texts = ["Sign in", "signed in", "follow", "followed", "followers", "categories", "category"]
    terms = [tokens[0].term for tokens in tokenize_sources(texts, "en")]
    assert [terms.index(term) for term in terms] == [0, 0, 2, 2, 4, 5, 5]


@pytest.mark.slow
def test_terms_command_and_relation_agree(sample_project, run):
    listed = json.loads(run("paranorm", "terms", "--lang", "de", "--format", "json").stdout)
    assert [(row["translation"], row["message_count"]) for row in listed[:2]] == [("Ordner", 7), ("Verzeichnis", 1)]
    paranorm.load("locales")
    paranorm.mine("de", tag=False)
    query = f"SELECT {', '.join(listed[0])} FROM terms"
    stored = json.loads(run("paranorm", "sql", query, "--format", "json").stdout)
    assert sorted(map(str, stored)) == sorted(map(str, listed))
    run("paranorm", "corpora", "remove", "1")
    assert json.loads(run("paranorm", "sql", query, "--format", "json").stdout) == []


def test_hyphenated_and_spaced_uses_count_together_against_the_solid_spelling(write):
    write({"a.md": "Use the filesystem.\n\n" * 3 + "Use the file system.\n\nSee the file-system layout.\n\n" * 2})
    assert paranorm.check_project().findings == []
