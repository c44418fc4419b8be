"""A limit on the size of files stands in for a full disk."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

resource = pytest.importorskip("resource")

EVERY_WRITER = ["first-load", "load", "mine", "block", "add", "undo", "sql", "export", "report", "remove"]
EVERY_WRITER += ["align", "phrases", "paraphrases", "augment", "tune"]


@pytest.mark.parametrize(
    ("name", "limit"),
    [(name, 100) for name in EVERY_WRITER]
    # Room for a small log, but not for the database to take it in.
    + [(name, 100_000) for name in ("first-load", "load", "block", "sql", "report")],
)
def test_no_room_leaves_the_old_or_the_new_state(steps, tmp_path, name, limit):
    step = steps(name)
    folder = step.prepare(tmp_path / "work")
    with step.start(folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))) as process:
        errors = process.communicate()[1].decode()
    if process.returncode or limit == 100:
        assert process.returncode == 1, errors
        *earlier, line = errors.splitlines()
        assert line.startswith("error: ")
        if name != "align":  # eflomal prints a line of its own, and does not say why it could not write
            assert not earlier
            assert "too large" in line
    assert step.outcome(folder) == ("old" if process.returncode else "new")
    assert not list(folder.rglob(".paranorm*"))
    step.check_recovery(folder)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["paranorm stats", "paranorm export --format csv", "paranorm-filter"])
def test_no_room_for_standard_output(mined, command):
    program, *arguments = command.split()
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [Path(sys.executable).with_name(program), *arguments], input=b"Go.\n", stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (1, b"error: No space left on device\n")
