"""A gate reports what it skipped, and drops no rule or decision."""

import json
import subprocess
from pathlib import Path

import pytest

RULES = {"r.txt": "folder => directory\n"}


@pytest.fixture
def check(run, write):
    write(RULES)
    return lambda *arguments, status: run("paranorm-filter", "--check", *arguments, status=status)


def test_no_file_read_is_an_error_unless_allowed(check, write):
    write(
        {"site/a.xyz": "folder", "site/b.xyz": "", "site/LICENSE.md": "", "site/.cache/a.md": "", "site/de.md.py": ""}
    )
    assert check("--rules", "r.txt", "site", status=2).stderr.decode().splitlines() == [
        "skipped 4 files (2 of an unknown format: .xyz; 1 with a licence; 1 with source code or configuration)"
        " and 1 directory (1 hidden)",
        "error: no file was read in site",
    ]
    check("--rules", "r.txt", "site", "--allow-no-files", status=0)


def test_file_in_another_language_is_not_counted_as_read(check, write):
    write({"l/de.json": '{"a": "folder"}'})
    assert b"1 in a language without rules" in check("--rules", "r.txt", "--lang", "en", "l", status=2).stderr


@pytest.mark.parametrize("setup", ["true", "git init -q"])
def test_gitignore_that_lists_what_to_keep(check, write, setup):
    write({".gitignore": "*\n!*/\n!*.md\n", "docs/deep/a.md": "A folder.\n", "docs/a.html": "folder"})
    subprocess.run(setup, shell=True, check=True)
    [line] = check("--rules", "r.txt", ".", status=1).stdout.splitlines()
    assert line.startswith(b"docs/deep/a.md:1:3")


def test_tracked_file_is_read_even_if_a_pattern_matches(check, write):
    write({".gitignore": "build/\n", "build/a.md": "A folder.\n", "build/b.md": "A folder.\n"})
    subprocess.run("git init -q && git add -f build/a.md", shell=True, check=True)
    [line] = check("--rules", "r.txt", ".", status=1).stdout.splitlines()
    assert line.startswith(b"build/a.md")


def test_rules_and_decisions_apply_to_each_language(check, write):
    write({"paranorm.toml": 'rules = ["en", "r.txt", "fr"]\ndecisions = ["d.txt", "e.txt"]\npaths = ["l"]'})
    write({"d.txt": "add photo => picture\n[de]\nadd Kennwort => Passwort\n", "e.txt": "[fr]\nadd courriel => mél\n"})
    text = json.dumps(["The folder", "photo", "Kennwort", "courriel", "It isn't."])
    write({f"l/{lang}.json": text for lang in ("de", "en", "fr", "it")})
    findings = json.loads(check("--output-format", "json", status=1).stdout)
    assert [(finding["file"], finding["wording"]) for finding in findings] == [
        ("l/de.json", "Kennwort"),
        *(("l/en.json", wording) for wording in ("folder", "photo", "isn't")),
        ("l/fr.json", "courriel"),
    ]


def test_decisions_need_no_other_rules(check, write):
    write({"d.txt": "[de]\nadd a1 => b\n[fr]\nadd a2 => b\n", "l/de.json": '["a1 a2"]', "l/fr.json": '["a1 a2"]'})
    lines = check("--decisions", "d.txt", "l", status=1).stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [[b"l/de.json:1:3:", b'"a1"'], [b"l/fr.json:1:6:", b'"a2"']]


def test_pipe_names_the_languages_that_it_does_not_apply(run, write):
    write({"d.txt": "[de]\nadd Kennwort => Passwort\n"})
    assert b"rules for de do not" in run("paranorm-filter", "--rules", "en", "--decisions", "d.txt").stderr


@pytest.mark.parametrize("name", ["a\n::error::forged", "::error::forged", "a\r##[error]forged"])
@pytest.mark.parametrize("report", ["text", "json"])
def test_file_name_cannot_form_a_log_command(check, write, name, report):
    write({f"{name}.md": "folder", f"{name}.xlf": "<xliff>", f"{name}.xyz": ""})
    result = check("--rules", "r.txt", "--output-format", report, *Path().glob("*forged*"), status=2)
    lines = (result.stdout + result.stderr).decode().splitlines()
    assert sum("forged" in line for line in lines) == 3
    assert [line for line in lines if line.lstrip().startswith("::") or "##[" in line] == []


def test_page_named_after_a_script_is_not_in_another_language(run, write):
    write({"docs/install.sh.md": "Open the folder.\n", "r.txt": "folder => directory"})
    assert (
        b"install.sh.md"
        in run("paranorm-filter", "--rules", "r.txt", "--lang", "en", "--check", "docs", status=1).stdout
    )
