import sys
from pathlib import Path

import pytest

import paranorm
from paranorm import ParanormError
from paranorm.paraphrases import words
from paranorm.paraphrases.alignment import align
from paranorm.paraphrases.phrase_table import build_phrase_tables
from paranorm.store.database import reading, scalar, writing

pytestmark = pytest.mark.slow

ALL = ["align", "phrases", "paraphrases"]


def mine(**options):
    return paranorm.mine("en", tag=False, **options)


def test_only_what_is_missing_or_out_of_date_runs(root, run, monkeypatch):
    pytest.importorskip("eflomal")
    paranorm.load(root / "db/sample.en-ja.tsv")
    assert b"Ran first: align, phrases, paraphrases" in run("paranorm", "mine", "--lang", "en", "--phrases").stderr
    again = mine(phrases=True)
    assert (again.stages_run, again.phrase_pairs > 0) == ([], True)
    assert mine(phrases=False).phrase_pairs == 0

    with writing() as connection:
        build_phrase_tables(connection, max_length=3)
    with pytest.raises(ParanormError, match="out of date"):
        mine()
    assert mine(phrases=True).stages_run == ["paraphrases"]

    monkeypatch.setattr(words, "tokenizer", lambda lang: lambda text: " ".join(text.split()))
    assert mine(phrases=True).stages_run == ALL
    with reading() as connection:
        assert scalar(connection, "SELECT max_length FROM phrase_tables") == 3
        assert scalar(connection, "SELECT count(*) FROM sentence_words WHERE words LIKE '% .'") == 0


def test_without_the_aligner_nothing_changes(mined, monkeypatch):
    monkeypatch.setitem(sys.modules, "eflomal", None)
    before = paranorm.read_rules()
    with pytest.raises(ParanormError, match="align extra"):
        mine(phrases=True)
    assert paranorm.read_rules() == before


@pytest.mark.parametrize("other", ["en", "en-AU"])
def test_a_language_covers_its_regions(other):
    pytest.importorskip("eflomal")
    rows = [f"Open the {kind} now.\tOpen the {kind} now!\tOuvrez le {kind}." for kind in ("box", "file", "door")]
    Path("regions.tsv").write_text("\n".join(["en-US\ten-GB\tfr", *rows]))
    Path("other.tsv").write_text(f"{other}\tfr\nOpen the box today.\tOuvrez le box.\n")
    paranorm.load("regions.tsv"), paranorm.load("other.tsv")
    summary = mine()
    assert (summary.lang, summary.pivots, summary.pairs, summary.groups) == ("en", ["fr"], 7, 1)
    assert mine(pivots=["en-GB"]).pivots == ["en-GB"]
    with writing() as connection:
        assert [summary.sentence_pairs for summary in align(connection, ["en", "fr"], samplers=1)] == [4]
    assert mine(phrases=True).stages_run == ALL[1:]


def test_messages_are_aligned_as_they_are_read():
    with writing(create=True) as connection:
        prepare = words.WordPreparer(connection, "en")
    assert prepare("Re_move %(name)s from {{ list }}, 5% off") == "remove %(name)s from {{list}} , 5 % off"
