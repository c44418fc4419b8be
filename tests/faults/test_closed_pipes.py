"""A reader that stops early, such as head, is no failure."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import paranorm

pytestmark = pytest.mark.slow


def run_into_closed_pipe(arguments, *streams):
    reader, writer = os.pipe()
    os.close(reader)
    pipes = {"stderr": subprocess.PIPE} | dict.fromkeys(streams, writer)
    done = subprocess.run([Path(sys.executable).with_name("paranorm"), *arguments], **pipes)
    os.close(writer)
    return done


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["--version"],
        ["corpora"],
        ["sql", "FROM range(100000)"],
        ["export", "--format", "csv"],
        ["variants"],
        ["variants", "--draft", "-"],
        ["match", "I left my hat in the restroom.", "--to", "ja"],
        ["report", "-o", "-"],
    ],
    ids=" ".join,
)
def test_a_closed_pipe_ends_a_command_with_status_0(mined, arguments):
    done = run_into_closed_pipe(arguments, "stdout")
    assert (done.returncode, b"rror" in done.stderr) == (0, False)


def test_a_change_is_kept_though_nobody_reads_of_it(mined):
    assert run_into_closed_pipe(["add", "settee", "sofa"], "stdout", "stderr").returncode == 0
    assert "settee" in {rule.minor for rule in paranorm.read_rules().rules}


def test_an_error_keeps_its_status():
    assert run_into_closed_pipe(["stats"], "stdout", "stderr").returncode == 1
