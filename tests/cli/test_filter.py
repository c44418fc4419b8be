import json
import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from paranorm import Normalizer


@pytest.fixture
def filter_with_list(run):
    Path("list.txt").write_text("photo => picture\nsettee => sofa\nbig sofa => couch\n")
    return lambda *arguments, **options: run("paranorm-filter", "--rules", "list.txt", *arguments, **options)


def test_files_and_stdin_in_order_without_running_together(filter_with_list):
    Path("a.txt").write_text("a photo")
    assert filter_with_list("a.txt", "-", input=b"settee").stdout == b"a picture\nsofa"


def test_explain_gives_offsets_into_each_line(filter_with_list):
    done = filter_with_list("--explain", input="é big settee\r\n\nphoto ".encode() + b"\xff")
    first, empty, last = map(json.loads, done.stdout.splitlines())
    assert first == {
        "line": 1,
        "input": "é big settee",
        "output": "é couch",
        "rewrites": [
            dict(rule_id="line-2", start=6, end=12, before="settee", after="sofa", step=1, confidence=1),  # noqa: C408
            dict(rule_id="line-3", start=2, end=12, before="big sofa", after="couch", step=2, confidence=1),  # noqa: C408
        ],
    }
    assert empty == {"line": 2, "input": "", "output": "", "rewrites": []}
    assert last["output"] == "picture \udcff"


def test_explain_with_a_field_numbers_records_by_their_first_line(filter_with_list):
    done = filter_with_list("--explain", "--field", "b", input=b'a,b\n1,"x\nphoto"\n2,settee\n')
    records = list(map(json.loads, done.stdout.splitlines()))
    assert [(r["line"], r["output"], r["rewrites"][0]["start"]) for r in records] == [
        (2, "x\npicture", 2),
        (4, "sofa", 0),
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_stats_add_up_over_blocks(filter_with_list, jobs):
    done = filter_with_list("--stats", "--jobs", jobs, input=b"photo photo settee\n" * 100 + b"nothing here\n" * 49_900)
    assert done.stdout == b"picture picture sofa\n" * 100 + b"nothing here\n" * 49_900
    assert done.stderr.decode().splitlines() == [
        "200\tline-1\t[photo => picture]",
        "100\tline-2\t[settee => sofa]",
        "100 of 50,000 lines changed (0.2%); rewrites: 300; rules that fired: 2",
    ]


def test_diff_shows_only_changed_lines(filter_with_list):
    done = filter_with_list("--diff", input=b"same\n" * 70_000 + b"a photo\nsame\n")
    assert done.stdout == b"--- the input\n+++ the input\n@@ -70001 +70001 @@\n-a photo\n+a picture\n"
    assert filter_with_list("--diff", input=b"same\n").stdout == b""


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_patch_applies_the_diff(filter_with_list):
    files = {"a.txt": "x\nphoto\ny\nsettee", "b.txt": "same\n", "c.txt": "photo\n"}
    for name, text in files.items():
        Path(name).write_text(text)
    subprocess.run(["patch", "-p0"], input=filter_with_list("--diff", *files).stdout, check=True)
    assert [Path(name).read_text() for name in files] == ["x\npicture\ny\nsofa", "same\n", "picture\n"]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_diff_is_coloured_on_a_terminal(filter_with_list, no_color):
    reader, terminal = pty.openpty()
    command = [Path(sys.executable).with_name("paranorm-filter"), "--rules", "list.txt", "--diff"]
    subprocess.run(command, input=b"a photo\n", stdout=terminal, env={**os.environ, "NO_COLOR": no_color}, check=True)
    shown = os.read(reader, 1000)
    os.close(reader)
    os.close(terminal)
    assert (b"\n+a picture" if no_color else b"\x1b[32m+a \x1b[7mpicture\x1b[27m\x1b[0m") in shown


def test_decisions_beside_a_rule_file(filter_with_list):
    Path("mine.txt").write_text("block photo\nprefer settee\nadd cab => taxi\n[fr]\nadd x => y\n")
    done = filter_with_list("--decisions", "mine.txt", "--lang", "en", input=b"photo sofa cab x")
    assert done.stdout == b"photo settee taxi x"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ([], {"duckdb", "pyarrow", "multiprocessing", "paranorm.check.fields", "paranorm.filter.decisions"}),
        (["--field", "1", "--stats", "--diff", "--decisions", "mine.txt"], {"duckdb", "pyarrow", "rapidfuzz"}),
    ],
)
def test_imports_only_what_is_needed(filter_with_list, arguments, unwanted):
    Path("mine.txt").write_text("block settee")
    done = filter_with_list(*arguments, input=b"photo\n", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "ahocorasick_rs" in imported
    assert not imported & unwanted


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--diff", "--explain"], b"either --diff or --explain"),
        (["--header"], b"go with --field"),
        (["--db", "x.duckdb"], b"either --db or --rules"),
        (["missing.txt"], b"missing.txt: No such file"),
        (["--decisions", "list.txt"], b"list.txt, line 1: a decision starts with block, prefer or add"),
    ],
)
def test_refusals(filter_with_list, arguments, message):
    assert message in filter_with_list(*arguments, status=1).stderr


def test_keys_of_lines_and_of_a_field_are_those_of_the_library(filter_with_list):
    normalizer = Normalizer("list.txt")
    Path("a.py").write_text("A Photo!\n\n# Not, this")
    expected = "\n".join(normalizer.keys(["A Photo!", "", "# Not, this"]))
    assert filter_with_list("--key", "a.py", "--jobs", 2).stdout.decode() == expected
    done = filter_with_list("--key", "--field", "b", input=b"A,B\nX,A Photo!\n")
    assert done.stdout.decode() == f"A,B\nX,{normalizer.key('A Photo!')}\n"
    assert filter_with_list("--key-signature").stdout.decode() == f"{normalizer.key_signature}\n"
