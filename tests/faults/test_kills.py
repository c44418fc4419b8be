"""Kill every writing command at seeded random moments."""

import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from paranorm.scratch import remove_abandoned

pytestmark = pytest.mark.slow

TRIES = {
    **dict.fromkeys(["first-load", "load", "mine", "block", "add", "undo", "sql", "export"], 8),
    **dict.fromkeys(["remove", "report", "phrases"], 6),
    **{"align": 6, "paraphrases": 4, "augment": 4, "tune": 4},
}
assert sum(TRIES.values()) == 100
PHASES = ["commit", "commit", "work", "work", "commit", "work", "start", "start"]
HANG_SECONDS = 30


@pytest.mark.parametrize(("name", "turn"), [(name, turn) for name, count in TRIES.items() for turn in range(count)])
def test_a_killed_command_leaves_the_old_or_the_new_state(steps, tmp_path, name, turn):
    step, chance = steps(name), random.Random(f"{name} {turn} {os.environ.get('PARANORM_TEST_SEED', '')}")
    folder, phase, number = step.prepare(tmp_path / "work"), PHASES[turn], (signal.SIGKILL, signal.SIGINT)[turn % 2]
    with step.start(folder) as process:
        while process.poll() is None and not any((tmp_path / "tmp").iterdir()):
            time.sleep(0.002)  # until then it is Python that is starting
        step.wait_for(phase, process, folder)
        time.sleep(step.seconds[phase] * chance.random())
        with suppress(ProcessLookupError):
            os.killpg(process.pid, number)
        sent = time.monotonic()
        try:
            errors = process.communicate(timeout=HANG_SECONDS)[1].decode()
            waited = time.monotonic() - sent
        finally:
            process.kill()
    assert process.returncode in (0, -number), errors
    assert not any(word in errors for word in ("Traceback", "Exception", "error", "Interrupt")), errors

    outcome = step.outcome(folder)
    print("OUTCOME", phase, number.name, "killed" if process.returncode else "finished", outcome, f"{waited:.1f} s")
    assert outcome == "new" or process.returncode
    step.check_recovery(folder)
    remove_abandoned(tmp_path / "tmp")
    assert list((tmp_path / "tmp").iterdir()) == []


def test_a_crash_between_the_commit_and_the_copies_is_made_good(steps, tmp_path):
    step = steps("block")
    folder = step.prepare(tmp_path / "work")
    script = (
        "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9); from paranorm.cli.main import main; main()"
    )
    assert subprocess.run([sys.executable, "-c", script, *step.arguments], cwd=folder).returncode == 9
    copy = Path("paranorm.duckdb.rules/en.json")
    assert step.outcome(folder) == "new"
    assert (folder / copy).read_bytes() == (step.before / copy).read_bytes() != (step.after / copy).read_bytes()
    step.check_recovery(folder)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    "work",
    [
        "connection.execute('SELECT sum(hash(range)) FROM range(10000000000000)')",
        "connection.execute('SELECT max(slow(range)) FROM range(10000000000000)')",
        "while True:\n            with suppress(BaseException): time.sleep(9)",
    ],
    ids=["query", "python function", "swallowed"],
)
def test_a_signal_ends_endless_work(work, number):
    script = f"""
import time
from contextlib import suppress
from paranorm.cli.console import run
from paranorm.store.database import writing
from paranorm.store.functions import register_function

def work():
    with writing(create=True) as connection:
        register_function(connection, "slow", lambda values: time.sleep(0.1) or values, ["BIGINT"], "BIGINT")
        print(flush=True)
        {work}
run(work)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            time.sleep(0.2)
            process.send_signal(number)
            assert process.communicate(timeout=HANG_SECONDS)[1] == b""
        finally:
            process.kill()
    assert process.returncode == -number


def test_ctrl_c_during_the_imports_is_quiet():
    script = "import paranorm.cli; raise KeyboardInterrupt"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")
