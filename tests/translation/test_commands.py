import io
import subprocess
import sys
from pathlib import Path

import pytest

from paranorm.errors import ParanormError
from paranorm.store.database import reading, scalar
from paranorm.translation.texts import arriving_lines
from paranorm.translation.translator import as_text

pytestmark = pytest.mark.slow

HELD_OUT = "We see the dog.\tWir sehen den Köter.\nWe paint the fish.\tWir malen dem Fische.\n"


def test_augment_tune_translate_and_score(toy, run):
    Path("dev.tsv").write_text(HELD_OUT, encoding="utf-8")
    run("paranorm", "augment", "--from", "de", "--side", "both")
    tuned = run("paranorm", "tune", "dev.tsv", "--langs", "en,de", "--to", "en", "--distortion-limit", "3")
    assert b"2 of these sentences are loaded too" in tuned.stderr
    lines = "\ufeffWir sehen den Köter. Wir mögen Tom.\r\n\n  \nWir malen Zürich".encode()
    done = run("paranorm", "translate", "--from", "de", input=lines)
    assert done.stdout.decode() == "We see the dog. We like Tom.\n\n\nWe paint Zürich\n"
    assert not done.stderr

    header, *_, baseline, augmented = (
        line.split()
        for line in run("paranorm", "translate", "--from", "de", "--test", "dev.tsv", "--langs", "en,de")
        .stdout.decode()
        .splitlines()
    )
    assert header[:2] == ["system", "bleu"]
    assert float(baseline[1]) < float(augmented[1]) == 100

    assert b"gone" not in run("paranorm", "augment", "--from", "de", "--side", "both").stderr
    assert b"gone" in run("paranorm", "augment", "--from", "de").stderr
    with reading() as connection:
        assert not scalar(connection, "SELECT count(*) FROM translation_weights")


def test_an_untuned_baseline_writes_nbest_lists_and_leaves_the_database_alone(toy, run):
    before = Path(toy).read_bytes()
    done = run("paranorm", "translate", "--from", "en", "--nbest", "3", input=b"We see the dog.\n\n")
    rows = [line.split(" ||| ") for line in done.stdout.decode().splitlines()]
    assert [row[0] for row in rows] == ["0", "0", "0", "1"]
    assert {row[1] for row in rows[:2]} == {"Wir sehen den Hund.", "Wir sehen dem Hunde."}
    assert float(rows[0][3]) >= float(rows[1][3]) > float(rows[2][3])
    assert b"untuned" in done.stderr
    assert Path(toy).read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ([], b"", b"--from: de, en"),
        (["--from", "de", "--system", "augmented"], b"", b"run paranorm augment --from de --to en"),
        (["--from", "de", "--distortion-limit", "31"], b"", b"0 to 30"),
        (["--from", "de"], b"a\n" + b"a " * 1001, b"line 2 has over 1,000 words"),
    ],
    ids=range(4),
)
def test_refusals(toy, run, arguments, text, message):
    assert message in run("paranorm", "translate", *arguments, input=text, status=1).stderr


def test_the_missing_extra_is_named(toy):
    script = "import sys; sys.modules['numba'] = None; from paranorm.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "translate"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs the mt extra" in done.stderr


def test_lines_survive_batching():
    lines = [f"{'ä' * (at % 50)}\u2028{at}" for at in range(3000)]
    batches = list(arriving_lines(io.BytesIO("\n".join(lines).encode())))
    assert len(batches) > 2
    assert [line for batch in batches for line in batch] == lines
    with pytest.raises(ParanormError, match="line 3002 is not UTF-8"):
        list(arriving_lines(io.BytesIO(b"abc\n" * 3001 + b"\xe4\n")))


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("i do n't know . ask Mr . smith", "I don't know. Ask Mr. smith"),
        ('he said , " wait . "', 'He said, "wait."'),
        ("iPhones sell", "iPhones sell"),
        ("寺 を 建て た 。", "寺を建てた。"),
    ],
)
def test_words_become_raw_text(words, text):
    assert as_text(words.split()) == text
