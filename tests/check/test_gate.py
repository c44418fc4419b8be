import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = Path(sys.executable).parent
CONFIGURATION = 'rules = "style.txt"\ndecisions = "choices.txt"\nlang = "en"\nexclude = ["old/"]\n'


@pytest.fixture
def project(write, run):
    write({"style.txt": "folder => directory\n", "choices.txt": "add photo => picture\n", "old/a.md": "folder\n"})
    write({"paranorm.toml": CONFIGURATION, "docs/a.md": "# A folder\n\nOpen the folder, `folder`.\n"})
    write({"locales/en.json": '{"photo": "A photo"}', "locales/de.json": '{"photo": "Ein Photo"}', "a.py": "folder"})
    return lambda *arguments, **options: run("paranorm-filter", *arguments, **options)


def contents():
    return {str(path): path.read_text() for path in Path().rglob("*.*") if path.is_file()}


def test_check_then_fix_then_check(project):
    before = contents()
    done = project("--check", status=1)
    heading, paragraph, message = done.stdout.decode().splitlines()
    assert heading == 'docs/a.md:1:5: "folder" => "directory" [line-1] (not rewritten: links may point at a heading)'
    assert paragraph == 'docs/a.md:3:10: "folder" => "directory" [line-1]'
    assert message.startswith('locales/en.json:1:14: "photo" => "picture" [')
    assert done.stderr.endswith(b"\n2 wordings would change in 2 of 2 files; 1 wording to change by hand\n")
    assert contents() == before
    assert project("--in-place", "--jobs", 2).stdout == done.stdout
    assert contents() == before | {
        "docs/a.md": "# A folder\n\nOpen the directory, `folder`.\n",
        "locales/en.json": '{"photo": "A picture"}',
    }
    assert project("--check").stdout.decode().splitlines() == [heading]
    project("--check", "--strict", status=1)


def test_json_and_github(project, write):
    write({"a,b.md": "100% a folder"})
    [finding] = json.loads(project("--check", "a,b.md", "--output-format", "json", status=1).stdout)
    assert finding == {
        **{"file": "a,b.md", "line": 1, "column": 8, "end_line": 1, "end_column": 14},
        **{"wording": "folder", "standard": "directory", "rule_id": "line-1", "kept": None},
    }
    assert project("--check", "a,b.md", "--output-format", "github", status=1).stdout == (
        b'::error file=a%2Cb.md,line=1,endLine=1,col=8,endColumn=13,title=paranorm::"folder" => "directory" [line-1]\n'
    )
    assert json.loads(project("--check", "old", "old/a.md", "--allow-no-files", "--output-format", "json").stdout) == []


def test_a_file_that_fails_gives_status_2_and_stops_no_other(project, write):
    write({"bad.xlf": "<xliff>"})
    done = project("--in-place", "bad.xlf", "missing.md", "a.py", "docs", status=2)
    assert [line[:13] for line in done.stderr.splitlines()[:3]] == [
        b"error: bad.xl",
        b"error: missin",
        b"error: a.py i",
    ]
    assert "the directory" in Path("docs/a.md").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--check", "--rules", "missing.txt"], b"neither a file nor"),
        (["--check", "--in-place"], b"not both"),
        (["--in-place", "-"], b"needs files or folders"),
        (["--in-place", "--config", "no-lang.toml"], b"the files are in de, en: name the rules' language"),
    ],
)
def test_any_error_gives_status_2(project, write, arguments, message):
    write({"no-lang.toml": 'rules = "style.txt"'})
    assert message in project(*arguments, status=2).stderr


def test_a_pipe_reads_no_configuration_and_knows_no_format(project):
    assert b"no rules" in project(input=b"folder", status=1).stderr
    assert project("--rules", "style.txt", input=b"# folder photo").stdout == b"# directory photo"
    assert project("--rules", "style.txt", "--format", "markdown", input=b"# folder").stdout == b"# folder"


def test_without_a_configuration_it_checks_what_is_piped_or_else_the_folder(project):
    Path("paranorm.toml").unlink()
    arguments = "--check", "--rules", "style.txt", "--lang", "en"
    assert project(*arguments, input=b"a folder", status=1).stdout.startswith(b"the input:1:3: ")
    assert project(*arguments, status=1).stdout.startswith(b"docs/a.md:1:5: ")


def test_source_code_is_refused_before_anything_is_written(project):
    done = project("--rules", "style.txt", "docs/a.md", "a.py", status=1)
    assert (done.stdout, b"--format text" in done.stderr) == (b"", True)
    assert project("--rules", "style.txt", "a.py", "--format", "text").stdout == b"directory"


def test_a_field_is_checked_and_fixed_like_any_format(project, write):
    write({"a.csv": '\ufeffid;text\r\nfolder;"a ""folder"""\r\n', "a.jsonl": '{"folder": 1, "text": "\\u00e9 folder"}'})
    done = project("--in-place", "a.csv", "a.jsonl", "--field", "text")
    assert [line.split()[0] for line in done.stdout.splitlines()] == [b"a.csv:2:13:", b"a.jsonl:1:31:"]
    assert Path("a.csv").read_bytes().decode() == '\ufeffid;text\r\nfolder;"a ""directory"""\r\n'
    assert Path("a.jsonl").read_text() == '{"folder": 1, "text": "\\u00e9 directory"}'


def test_explain_and_stats_count_only_the_prose_that_changes(project):
    done = project("--rules", "style.txt", "docs/a.md", "--explain", "--stats")
    records = list(map(json.loads, done.stdout.splitlines()))
    assert [(record["line"], record["output"][:18]) for record in records] == [
        (1, "A folder"),
        (3, "Open the directory"),
    ]
    assert b"1 of 2 texts changed" in done.stderr


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
@pytest.mark.parametrize(("arguments", "status"), [(["--rules", "style.txt", "--lang", "en"], 0), (["--check"], 1)])
def test_patch_applies_the_diff_of_any_file(project, write, arguments, status):
    files = {f"new/{name}.txt": b"folder\n" for name in ("my notes", 'a"b\\c', "a\tb\nc", "é ", " #;$x")}
    files |= {"new/a b.md": b"\xef\xbb\xbfa\r\nfolder", "new/a.html": b"<meta charset=latin1>\xe9 folder\n"}
    write(files)
    subprocess.run(["patch", "-p0"], input=project("--diff", "new", *arguments, status=status).stdout, check=True)
    assert {name: Path(name).read_bytes().replace(b"directory", b"!") for name in files} == {
        name: content.replace(b"folder", b"!") for name, content in files.items()
    }


def test_a_closed_pipe_changes_neither_the_fixes_nor_the_status(project, write):
    write({"docs/long.md": "A folder.\n\n" * 3000})
    for option, status in (("--check", 1), ("--in-place", 0)):
        reader, writer = os.pipe()
        os.close(reader)
        assert subprocess.run([PROGRAMS / "paranorm-filter", option], stdout=writer).returncode == status
        os.close(writer)
    assert "A picture" in Path("locales/en.json").read_text()


@pytest.mark.parametrize(("name", "parser"), [("docs/a.md", "pyromark"), ("style.txt", None)])
def test_a_file_imports_only_its_own_parser(project, name, parser):
    done = project("--rules", "style.txt", name, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert imported & {"pyromark", "tree_sitter", "pyexpat", "pathspec", "duckdb"} == {parser} - {None}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_hooks_under_pre_commit(project, write, root, tmp_path_factory):
    """The hooks run the installed command, so that the test installs nothing."""
    pytest.importorskip("pre_commit")
    hooks = tmp_path_factory.mktemp("hooks")
    shutil.copy(root / ".pre-commit-hooks.yaml", hooks)
    environment = os.environ | {
        "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}",
        "PRE_COMMIT_HOME": f"{hooks}.home",
    }

    def shell(command, folder="."):
        return subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)

    commit = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a && git rev-parse HEAD"
    chosen = [
        {"id": name, "language": "system", "language_version": "default"} for name in ("paranorm", "paranorm-fix")
    ]
    repository = {"repo": str(hooks), "rev": shell(commit, hooks).stdout.strip(), "hooks": chosen}
    write({".pre-commit-config.yaml": json.dumps({"repos": [repository]}), "data.json": '["folder"]'})
    shell(commit)
    first = shell("pre-commit run --all-files")
    assert first.returncode == 1
    assert "docs/a.md:3:10" in first.stdout
    assert shell("git diff --name-only").stdout.split() == ["docs/a.md", "locales/en.json"]
    assert shell("pre-commit run --all-files").returncode == 0


def test_a_file_that_failed_is_not_counted_as_standard(project, write):
    write({"en.json": '{"a": ', "fine.md": "Fine.\n"})
    done = project("--check", "en.json", "fine.md", status=2)
    assert done.stderr.endswith(b"nothing would change in 1 file; 1 file failed\n")
