"""Each page's examples run in order, in one folder that starts with only a copy of db/."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import PAGES, ROOT, Example, examples, first_missing_line

pytestmark = pytest.mark.slow

PROGRAMS = Path(sys.executable).parent
RUNNERS = {"sh": ["bash", "-euo", "pipefail", "-c"], "python": [sys.executable, "-c"], "sql": ["paranorm", "sql", "--"]}
SETS_UP = re.compile(r"(?<![\w/])(?:\./)?bin/|\bpip\b")


def runnable(page):
    return [example for example in examples(page) if not (page.name == "README.md" and SETS_UP.search(example.code))]


def run_example(example):
    return subprocess.run(
        [*RUNNERS[example.language], example.code],
        env=os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda page: page.name)
def test_examples_run_and_print_what_the_page_shows(page):
    if any("pyspark" in example.code for example in runnable(page)):
        pytest.importorskip("pyspark")
        if not shutil.which("java"):
            pytest.skip("Java is absent")
    shutil.copytree(ROOT / "db", "db")
    for example in runnable(page):
        done = run_example(example)
        if done.returncode and (extra := re.search(r"needs the (\w+) extra", done.stdout)):
            pytest.skip(f"the {extra[1]} extra is absent")
        place = f"{page.name}, line {example.line}"
        assert done.returncode == 0, f"{place} failed:\n{example.code}\n{done.stdout}"
        missing = first_missing_line(example.output, done.stdout)
        assert missing is None, f"{place} did not print {missing!r}, but:\n{done.stdout}"


@pytest.mark.parametrize("code", ["false\ntrue", "false | cat"])
def test_a_failure_anywhere_in_a_block_counts(code):
    assert run_example(Example(1, "sh", code, [])).returncode


def test_shown_output_is_found_and_compared():
    page = Path("page.md")
    page.write_text("```python\nprint(1)  # 1\n```\n\n```text\na ... c\n```\n\nProse.\n\n```text\nnot output\n```\n")
    (example,) = examples(page)
    assert example.output == ["1", "a ... c"]
    assert first_missing_line(example.output, "1\nother\na  b c\n") is None
    assert first_missing_line(example.output, "a b c\n1\n") == "a ... c"
    assert first_missing_line(example.output, "12\na b c\n") == "1"
