import gzip
import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import paranorm
from paranorm.filter.compiled import format_compiled
from paranorm.filter.streams.blocks import MAX_LINE_BYTES
from paranorm.store.database import writing

pytestmark = pytest.mark.slow

PROGRAM = Path(sys.executable).with_name("paranorm-filter")
# Only a filter that hangs waits this long.
PATIENCE_SECONDS = 60
COMPILED = format_compiled(paranorm.RuleSet([paranorm.Rule("1", "photo", "picture")], "en"))


@pytest.fixture(autouse=True)
def _rule_file(_own_folder):
    Path("rules.json").write_text(COMPILED)


@contextmanager
def started(*arguments):
    pipe = subprocess.PIPE
    with subprocess.Popen([PROGRAM, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, line):
    process.stdin.write(line)
    assert select.select([process.stdout], [], [], PATIENCE_SECONDS)[0]
    return process.stdout.readline()


def one_error_line(done):
    [line] = done.stderr.decode().splitlines()
    assert line.startswith("error: ")
    return line


def test_starts_with_the_last_finished_rules_while_another_process_writes(mined, run):
    with writing() as connection:
        connection.execute("DELETE FROM rules")
        assert run("paranorm-filter", input=b"Could you go?").stdout == b"Can you go?"
        assert b"Can you go?" in run("paranorm", "explain", "Could you go?").stdout
    assert run("paranorm-filter", input=b"Could you go?").stdout == b"Could you go?"


def test_a_failed_change_leaves_the_finished_rules(mined, run):
    with pytest.raises(KeyboardInterrupt), writing() as connection:
        connection.execute("DELETE FROM rules")
        raise KeyboardInterrupt
    with writing():
        assert run("paranorm-filter", input=b"Could you go?").stdout == b"Can you go?"


def test_holds_no_lock_while_streaming(mined, run):
    with started("--jobs", "2") as process:
        assert ask(process, b"Could you go?\n") == b"Can you go?\n"
        run("paranorm", "block", "could")
        assert ask(process, b"Could you go?\n") == b"Can you go?\n"


def test_says_when_the_rules_are_stale(mined, run):
    assert run("paranorm-filter").stderr == b""
    Path("more.tsv").write_text("This is a new sentence.\tこれは新しい文です。\n", encoding="utf-8")
    paranorm.load("more.tsv", langs="en,ja")
    done = run("paranorm-filter", input=b"Could you go?")
    assert done.stdout == b"Can you go?"
    assert b"older than the loaded corpora: run paranorm mine --lang en" in done.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(
    ("arguments", "lines"),
    [([], [b"photo\n", b"\n", b"a photo\n"]), (["--field", "b"], [b"a,b\n", b'1,"photo"\n', b"2,photo\n"])],
)
def test_answers_each_line_at_once(jobs, arguments, lines):
    with started("--rules", "rules.json", "--jobs", jobs, *arguments) as process:
        for line in lines:
            assert ask(process, line) == line.replace(b"photo", b"picture")
        process.stdin.close()
        assert process.wait(PATIENCE_SECONDS) == 0


@pytest.mark.parametrize("arguments", [[], ["--jobs", "2"], ["--explain"]])
def test_is_quiet_on_a_closed_pipe(arguments):
    Path("long.txt").write_bytes(b"a line of text\n" * 200_000)
    with started("--rules", "rules.json", "long.txt", *arguments) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait(PATIENCE_SECONDS) == 0


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    if not children.exists():
        pytest.skip("needs /proc to find the workers")
    return list(map(int, children.read_text().split()))


def test_a_dead_worker_fails_the_run():
    with started("--rules", "rules.json", "--jobs", "2") as process:
        assert ask(process, b"photo\n") == b"picture\n"
        os.kill(workers_of(process)[1], signal.SIGKILL)
        output, errors = process.communicate(b"photo\n", PATIENCE_SECONDS)
    assert (process.returncode, output, errors) == (1, b"", b"error: a worker process died: the output is incomplete\n")


def test_workers_end_with_their_parent():
    with started("--rules", "rules.json", "--jobs", "2") as process:
        ask(process, b"photo\n")
        process.kill()
        # The workers hold the pipe too, so it ends only when they have.
        assert select.select([process.stdout], [], [], PATIENCE_SECONDS)[0]
        assert process.stdout.read() == b""


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (COMPILED[:-12].encode(), "damaged rule file"),
        (COMPILED.replace('"picture"', "7").encode(), "damaged rule file"),
        (COMPILED.replace('"version": 2', '"version": 99').encode(), "upgrade paranorm"),
        (b'{"a": 1}', "no rule file"),
        (gzip.compress(COMPILED.encode()), "not UTF-8"),
    ],
)
def test_bad_rule_files(run, content, message):
    Path("rules.json").write_bytes(content)
    done = run("paranorm-filter", "--rules", "rules.json", input=b"photo", status=1)
    assert message in one_error_line(done)
    assert done.stdout == b""


def test_a_file_that_is_no_database(run):
    assert "not a paranorm database" in one_error_line(run("paranorm-filter", "--db", "rules.json", status=1))


@pytest.mark.parametrize(
    ("content", "message"), [(gzip.compress(b"photo"), "compressed"), ("photo\n".encode("utf-16"), "UTF-16")]
)
def test_input_that_would_pass_unchanged(run, content, message):
    assert message in one_error_line(run("paranorm-filter", "--rules", "rules.json", input=content, status=1))


@pytest.mark.parametrize("jobs", [1, 2])
def test_line_limit(run, jobs):
    longest = b"x" * (MAX_LINE_BYTES - 6) + b" photo\n"
    Path("long.txt").write_bytes(longest + b"x" + longest)
    done = run("paranorm-filter", "--rules", "rules.json", "--jobs", jobs, "long.txt", status=1)
    assert "line of over 16 MiB" in one_error_line(done)
    assert done.stdout == longest.replace(b"photo", b"picture")


def test_record_limit(run):
    Path("long.csv").write_bytes(b'a,b\n1,"' + (b'""' + b"x" * 1021 + b"\n") * (MAX_LINE_BYTES // 1000))
    done = run("paranorm-filter", "--rules", "rules.json", "--field", "b", "long.csv", status=1)
    assert "line 2: a record of over 16 MiB" in one_error_line(done)


def test_never_appends_to_its_input():
    Path("text.txt").write_text("photo\n")
    with Path("text.txt").open("ab") as output:
        done = subprocess.run([PROGRAM, "--rules", "rules.json", "text.txt"], stdout=output, stderr=subprocess.PIPE)
    assert "also the output" in one_error_line(done)
    assert Path("text.txt").read_text() == "photo\n"
