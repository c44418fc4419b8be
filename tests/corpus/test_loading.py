import gzip
import subprocess
import sys
from pathlib import Path

import pytest

from paranorm.corpus import inserting, lines
from paranorm.corpus.catalog import list_corpora, remove_corpus
from paranorm.corpus.limits import MAX_RECORD_BYTES, MAX_TEXT_CHARACTERS
from paranorm.corpus.loading import load
from paranorm.errors import ParanormError


def test_identical_rows_are_kept_and_others_counted(write, tsv, rows, stored):
    (summary,) = load(write("x.en-fr.train.tsv", tsv + "\nalone\n \tseul\n"))
    assert stored() == rows
    assert (summary.langs, summary.rows, summary.skipped) == (("en", "fr"), 5, {"empty or untranslated": 3})


def test_same_text_adds_nothing_under_any_name_or_block_size(write, tsv, rows, stored, monkeypatch):
    first, second = load([write("a.en-fr.tsv", tsv), write("b.en-fr.tsv.gz", gzip.compress(tsv.encode()))])
    monkeypatch.setattr(lines, "BLOCK_BYTES", 70)
    monkeypatch.setattr(inserting, "_ROWS_AT_ONCE", 3)
    (third,) = load(write("c", tsv.replace("\n", "\r\n")), langs="EN,fra")
    assert [(one.corpus_id, one.already_loaded) for one in (first, second, third)] == [(1, False), (1, True), (1, True)]
    assert stored() == rows
    assert not load(write("d.en-fr.tsv", tsv.replace("ferry", "ferrY")))[0].already_loaded
    assert len(stored()) == 10


def test_failed_load_changes_nothing(write, tsv, rows, stored):
    files = [write("b.en-de.tsv", "A dog.\tEin Hund.\n"), write("x.en", "a\nb\nc\n"), write("x.de", "a\nb\n")]
    with pytest.raises(ParanormError, match=r"x\.en has 3 lines and x\.de has 2 lines"):
        load(files)
    assert not Path("paranorm.duckdb").exists()
    load(write("a.en-fr.tsv", tsv))
    with pytest.raises(ParanormError):
        load(files)
    assert stored() == rows


@pytest.mark.parametrize(
    ("names", "langs"),
    [
        (["x.en", "x.fr"], None),
        (["x.en", "x.fr"], "fr,en"),
        (["x.en-fr.en", "x.en-fr.fr"], None),
        (["en/x.eng.txt", "fr/x.fra.txt"], None),
        (["x_en.txt", "x_fr.txt"], None),
        (["x.en-US", "x.fr_FR"], None),
        (["one.txt", "two.txt"], "en,fr"),
        (["train.src", "train.tgt"], ["en", "fr"]),
    ],
)
def test_aligned_files(write, pairs, rows, stored, names, langs, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_BYTES", 50)
    load(
        [write(name, "\n".join(side)) for name, side in zip(names, zip(*pairs, strict=True), strict=True)], langs=langs
    )
    assert stored() == rows


def test_only_a_line_feed_ends_an_aligned_line(write, stored):
    load([write("x.en", "a\u2028b\fc\rd\te\n\nlast\n"), write("x.de", "eins\nzwei\ndrei\n")])
    assert stored() == [{"en": "a\u2028b c d e", "de": "eins"}, {"en": "last", "de": "drei"}]


def test_several_aligned_sets_and_a_table_in_one_call(write, tsv):
    files = [write(name, f"{name} text\n") for name in ("a.en", "b.en", "a.de", "b.nl")]
    summaries = load([*files, write("c.en-fr.tsv", tsv)])
    assert [summary.name for summary in summaries] == ["a.en + a.de", "b.en + b.nl", "c.en-fr.tsv"]


def test_monolingual_text_keeps_its_commas(loaded):
    assert loaded("news.txt", "Yes,sir\nNo,sir\n", langs="en") == [{"en": "Yes,sir"}, {"en": "No,sir"}]


def test_rows_of_three_languages_need_two(loaded):
    found = loaded("x.tsv", "One.\tEins.\tUn.\nTwo.\t\tDeux.\nThree.\t\t\n", langs="en,de,fr")
    assert found == [{"en": "One.", "de": "Eins.", "fr": "Un."}, {"en": "Two.", "fr": "Deux."}]


def test_tokenized_text(loaded, stored):
    found = loaded("x.en-ja.tsv", "I do  n&apos;t know .\t知り ませ ん 。\n", tokenized=True)
    assert found == [{"en": "I don't know.", "ja": "知りません。"}]
    assert stored("words") == [{"en": "I do n't know .", "ja": "知り ませ ん 。"}]


@pytest.mark.parametrize("mark", "/_|")
def test_penn_tags_become_universal(loaded, stored, mark):
    text = "She:PRP is:VBZ in:IN and/or:CC near:IN Oslo:NNP .:.".replace(":", mark)
    assert loaded("x.en-de.tsv", f"{text}\tSie ist da.\n", tagged="en")[0]["en"] == "She is in and/or near Oslo."
    assert stored("tags") == [{"en": "PRON AUX ADP CCONJ ADP PROPN PUNCT", "de": None}]


def test_other_tags_stay_and_untagged_words_are_refused(loaded, stored):
    with pytest.raises(ParanormError, match=r"'Hund' has no tag.*--tagged-in"):
        loaded("x.en-de.tsv", "dogs/NOUN\tHund\n", tagged=True)
    loaded("x.en-de.tsv", "dogs/NOUN bark/V\tHunde|Hund|NN\n", tagged=True)
    assert (stored("words"), stored("tags")) == ([{"en": "dogs bark", "de": "Hunde"}], [{"en": "NOUN V", "de": "NN"}])


def test_limits(write):
    longest = "é" * MAX_TEXT_CHARACTERS
    (summary,) = load(write("x.en-fr.tsv", f"kept\t{longest}\nskipped\t{longest}é\n"))
    assert (summary.rows, summary.skipped) == (1, {"over 50,000 characters": 1})
    with pytest.raises(ParanormError, match="over the limit of 16 MB"):
        load(write("y.en-fr.tsv.gz", gzip.compress(b"a\tb\n" + b"c" * (MAX_RECORD_BYTES + 1), 1)))


@pytest.mark.parametrize(("suffix", "separator"), [("tsv", "\t"), ("csv", ",")])
def test_a_very_long_first_row_does_not_hide_the_format(loaded, suffix, separator):
    content = f"{'word ' * 40_000}{separator}mot\nYes.{separator}Oui.\n"
    assert loaded(f"x.en-fr.{suffix}", content) == [{"en": "Yes.", "fr": "Oui."}]


def test_progress_reaches_the_size_of_the_file(write, tsv):
    calls = []
    load(write("x.en-fr.tsv", tsv), progress=lambda *call: calls.append(call))
    assert ("loading x.en-fr.tsv", len(tsv.encode()), len(tsv.encode())) in calls


def test_removal_reaches_every_table_and_frees_no_id(write, tsv, query):
    load([write("a.en-de.tsv", "A dog.\tEin Hund.\n"), write("b.en-fr.tsv", tsv)])
    query("CREATE TABLE derived AS SELECT corpus_id FROM corpora; CREATE VIEW seen AS FROM derived")
    assert remove_corpus("b.en-fr.tsv").corpus_id == 2
    assert query("SELECT corpus_id FROM derived UNION SELECT corpus_id FROM segments") == [(1,)]
    assert load("b.en-fr.tsv")[0].corpus_id == 3
    remove_corpus(1)
    assert [corpus.corpus_id for corpus in list_corpora()] == [3]
    load(write("other/b.en-fr.tsv", "A cat.\tUn chat.\n"))
    with pytest.raises(ParanormError, match="ids 3, 4"):
        remove_corpus("b.en-fr.tsv")


def test_commands(run, tsv):
    done = run("paranorm", "load", "-", "--langs", "en,fr", "--db", "my.db", input=gzip.compress(tsv.encode()))
    assert (done.stdout, done.stderr) == (b"", b"standard input: loaded 5 rows of en, fr as corpus 1\n")
    assert run("paranorm", "corpora", "--db", "my.db").stdout.splitlines()[2].split()[:3] == [b"1", b"en,fr", b"5"]
    run("paranorm", "corpora", "remove", "1", "--db", "my.db")
    assert b"no corpus 1" in run("paranorm", "corpora", "--db", "my.db", "remove", "1", status=1).stderr


def test_a_plain_load_imports_no_slow_library(write):
    write("x.en-ja.train.tsv", "Good night.\tおやすみ。\n")
    slow = {"sqlglot", "langcodes", "pandas", "fugashi"}
    script = (
        "import sys; from paranorm.cli.main import app; app(['load', 'x.en-ja.train.tsv'], standalone_mode=False); "
        f"print(set(sys.modules) & {slow})"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == b"set()\n"
