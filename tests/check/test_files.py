import codecs
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import paranorm
from paranorm import Normalizer, ParanormError, Rule, RuleSet
from paranorm.check.configuration import find_configuration
from paranorm.check.discovery import FileFinder
from paranorm.formats import document

NORMALIZER = Normalizer(RuleSet([Rule("1", "folder", "directory"), Rule("2", "cafe", "café €")], "en"))
TMX = '<?xml version="1.0" encoding="%s"?>\r\n<tmx><tuv xml:lang="en"><seg>ü %s</seg></tuv></tmx>'
PO = 'msgid ""\nmsgstr "Language: en\\nContent-Type: text/plain; charset=%s\\n"\n\nmsgid "a"\nmsgstr "%s"\n'


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", codecs.BOM_UTF8 + b"folder\r\ncafe", codecs.BOM_UTF8 + "directory\r\ncafé €".encode()),
        ("a.md", b"\xfc `folder` folder cafe", b"\xfc `folder` directory cafe"),
        ("a.md", b"~~~\rfolder\r~~~\rfolder\r", b"~~~\rfolder\r~~~\rdirectory\r"),
        ("a.txt", b"\xfc folder cafe", b"\xfc directory cafe"),
        ("a.txt", "\ufefffolder\r\n".encode("utf-16-be"), "\ufeffdirectory\r\n".encode("utf-16-be")),
        ("a.tmx", (TMX % ("UTF-16", "cafe")).encode("utf-16"), (TMX % ("UTF-16", "café €")).encode("utf-16")),
        ("a.tmx", (TMX % ("UTF-16", "cafe")).encode(), (TMX % ("UTF-16", "café €")).encode()),
        ("a.tmx", (TMX % ("latin1", "cafe")).encode("latin1"), (TMX % ("latin1", "café &#8364;")).encode("latin1")),
        ("a.html", b"<meta charset=cp1252>\xfc cafe", b"<meta charset=cp1252>\xfc caf\xe9 \x80"),
        ("a.po", *((PO % ("shift_jis", f"表 {word} cafe")).encode("shift_jis") for word in ("folder", "directory"))),
    ],
)
def test_a_file_keeps_its_encoding_line_ends_and_mode(name, before, after):
    path = Path(name)
    path.write_bytes(before)
    path.chmod(0o750)
    findings = paranorm.check_file(path, NORMALIZER)
    assert path.read_bytes() == before
    assert paranorm.fix_file(path, NORMALIZER) == findings
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (after, 0o750)
    assert list(Path().iterdir()) == [path]


def test_an_unchanged_file_is_not_touched_and_a_link_stays_a_link(write):
    write({"same.md": "# A folder", "a.md": "folder"})
    Path("link.md").symlink_to("a.md")
    before = Path("same.md").stat()
    assert paranorm.fix_file("same.md", NORMALIZER)
    assert (Path("same.md").stat().st_ino, Path("same.md").stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    paranorm.fix_file("link.md", NORMALIZER)
    assert Path("link.md").is_symlink()
    assert Path("a.md").read_text() == "directory"


def test_a_failed_write_leaves_the_file_whole(write, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    write({"a.md": "folder"})
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(ParanormError, match="No space left"):
        paranorm.fix_file("a.md", NORMALIZER)
    assert [path.read_text() for path in Path().iterdir()] == ["folder"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.py", "folder", "--format text"),
        ("package.json", "{}", "configuration"),
        ("requirements-dev.txt", "folder", "configuration"),
        ("a.md", b"folder\0", "binary"),
        ("a.html", "<meta charset=klingon>", "unknown encoding, klingon"),
        ("a.md", "x" * 101, "is over"),
    ],
)
def test_refusals(write, monkeypatch, name, content, message):
    monkeypatch.setattr(document, "MAX_DOCUMENT_BYTES", 100)
    write({name: content})
    with pytest.raises(ParanormError, match=message):
        paranorm.check_file(name, NORMALIZER)


def test_a_folder_gives_its_documents_and_nothing_else(write):
    wanted = [".github/a.md", "a.md", "docs/keep.html", "docs/notes.txt", "en.json", "src/locales/app.json"]
    ignored = ["build/a.md", "docs/a.html", "docs/draft.md", ".venv/a.md", "env/a.md", "node_modules/a.md"]
    others = ["a.py", "a.xyz", "a.csv", "data.json", "locales/package.json", "LICENSE.md", "requirements.txt"]
    write(dict.fromkeys([*wanted, *ignored, *others, "env/pyvenv.cfg"], "x") | {"binary.md": b"\x89PNG\0"})
    write({".gitignore": "/build\n*.html\n", "docs/.gitignore": "draft.md\n!keep.html\n"})
    Path("link.md").symlink_to("build/a.md")
    assert list(map(str, FileFinder().find_files([Path(), Path("a.md")]))) == wanted
    assert list(map(str, FileFinder().find_files([Path("docs")]))) == ["docs/keep.html", "docs/notes.txt"]
    assert list(map(str, FileFinder(format="rst").find_files([Path()]))) == ["docs/notes.txt"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_walk_agrees_with_git(write):
    folders = ["", "a/", "a/b/", "a/build/", "build/", "b/", "b/gen/deep/", "c d/"]
    write({f"{folder}{name}.md": "" for folder in folders for name in ("x", "keep", "#y", "\udcff")})
    write({".gitignore": "# x\r\n/build/\r\nkeep.md\r\n!build/x.md\n\\#y.md\n[z-a\n!\n**/gen/**\nc d/x.*\n"})
    write({"a/.gitignore": "!keep.md\n/x.md\n", "a/b/.gitignore": "*\n!x.md\n"})
    listed = subprocess.check_output("git init -q && git ls-files -zo --exclude-standard '*.md'", shell=True)
    expected = sorted(map(Path, os.fsdecode(listed).split("\0")[:-1]))
    assert list(FileFinder().find_files([Path()])) == expected
    assert list(FileFinder().find_files([Path("a/b")])) == [Path("a/b/x.md")]


def test_a_gitignore_above_the_repository_does_not_count(write):
    write({".gitignore": "*.md", "project/.git/HEAD": "", "project/docs/a.md": ""})
    assert list(FileFinder().find_files([Path("project/docs")])) == [Path("project/docs/a.md")]


def test_a_named_file_that_is_passed_over_gets_a_note(write):
    write({"a.xyz": "x", "a.md": b"\0", "data.json": "{}"})
    notes = []
    assert FileFinder(warn=notes.append).find_files(map(Path, ["a.xyz", "a.md", "data.json"])) == [Path("data.json")]
    assert ["unknown" in notes[0], "binary" in notes[1]] == [True, True]


def test_the_nearest_configuration_holds_within_its_repository(write, monkeypatch):
    write({"pyproject.toml": '[tool.paranorm]\nrules = "a.txt"\nexclude = ["/sub/old/"]', "sub/pyproject.toml": ""})
    write({"sub/old/a.md": "", "other/.git": ""})
    monkeypatch.chdir("sub")
    found = find_configuration()
    assert (found.rules, found.paths) == (["../a.txt"], [Path("..")])
    assert [found.exclusion()(Path(name)) for name in ("old", "old/a.md", "new/old/a.md")] == [True, True, False]
    write({"paranorm.toml": 'rules = "en"'})
    assert find_configuration().rules == ["en"]
    monkeypatch.chdir("../other")
    assert find_configuration() is None


@pytest.mark.parametrize(
    ("content", "message"),
    [("rule = 'en'", "unknown setting, rule"), ("exclude = 'a'", "a list of strings"), ("rules =", "not valid TOML")],
)
def test_a_bad_configuration_is_refused(write, content, message):
    write({"paranorm.toml": content})
    with pytest.raises(ParanormError, match=message):
        find_configuration()
