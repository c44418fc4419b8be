import runpy
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm.errors import MissingExtraError
from paranorm.text import chinese, english_tagger, japanese
from paranorm.text.english_words import usual_tag
from paranorm.text.profiles import entries

ROOT = Path(__file__).resolve().parents[2]
TREEBANKS = ROOT.parent / "shared" / "formats" / "conllu"
SPLITTERS = pytest.mark.parametrize("split", [japanese.split, chinese.split], ids=["ja", "zh"])
TAGGERS = pytest.mark.parametrize("tag", [english_tagger.tag, japanese.tag], ids=["en", "ja"])
AWKWARD_TEXT = st.text(st.characters() | st.sampled_from("\0\ud800\udfff \u3000\n\x1c。の駅aÐ"))

Split = Callable[[str], list[str]]
Tag = Callable[[list[list[str]]], list[list[str]]]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("could you show me the restroom", "AUX PRON VERB PRON DET NOUN"),
        ("I ca n't find my luggage", "PRON AUX PART VERB PRON NOUN"),
        ("I do n't have a ticket", "PRON AUX PART VERB DET NOUN"),
        ("we have lost Tom 's wallet", "PRON AUX VERB PROPN PART NOUN"),
        ("it 's a gift", "PRON AUX DET NOUN"),
        ("let 's go to Kyoto", "VERB PRON VERB ADP PROPN"),
        ("I 'd like to book a room", "PRON AUX VERB PART VERB DET NOUN"),
        ("is there a bus — or a taxi", "AUX PRON DET NOUN PUNCT CCONJ DET NOUN"),
        ("I think that she took that train", "PRON VERB SCONJ PRON VERB DET NOUN"),
    ],
)
def test_english_tags(sentence: str, expected: str) -> None:
    assert english_tagger.tag([sentence.split()]) == [expected.split()]


@pytest.mark.parametrize(
    ("penn", "words"),
    [
        ("VBZ", "carries goes watches rasterizes"),
        ("JJR", "bigger nicer happier"),
        ("JJ", "unsafe unsigned read-only 21st French"),
        ("NN", "number owner class kiosk terminal"),
        ("NNS", "files libraries kiosks"),
        ("NNP", "Kyoto Bridge SKIPPED"),
    ],
)
def test_english_words_are_tagged_by_their_form(penn: str, words: str) -> None:
    assert {word: usual_tag(word) for word in words.split()} == dict.fromkeys(words.split(), penn)


def test_the_english_lexicon_gives_each_word_one_tag() -> None:
    lines = entries((ROOT / "db" / "lexicons" / "en.txt").read_text(encoding="utf-8"))
    words = [word for _, _, line in lines for word in line.split()]
    assert len(words) == len(set(words))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("この 店 は 安い です", "DET NOUN ADP ADJ AUX"),
        ("私 は 京都 で 部屋 を 予約 し た", "PRON ADP PROPN ADP NOUN ADP VERB AUX AUX"),
        ("高く ない", "ADJ AUX"),
        ("東京駅 に 行く", "PROPN ADP VERB"),
    ],
)
def test_japanese_tags(sentence: str, expected: str) -> None:
    assert japanese.tag([sentence.split()]) == [expected.split()]


@TAGGERS
@settings(deadline=None)
@given(sentences=st.lists(st.lists(AWKWARD_TEXT, max_size=5), max_size=3))
def test_one_tag_for_each_token(tag: Tag, sentences: list[list[str]]) -> None:
    assert [len(tags) for tags in tag(sentences)] == [len(tokens) for tokens in sentences]


def test_japanese_tags_stay_aligned_in_long_sentences() -> None:
    assert japanese.tag([["駅", "に", "行く", "。"] * 2000]) == [["NOUN", "ADP", "VERB", "PUNCT"] * 2000]


def test_words() -> None:
    assert japanese.split("駅は\u3000どこですか。") == ["駅", "は", "どこ", "です", "か", "。"]
    assert chinese.split("我们 喜欢北京。") == ["我们", "喜欢", "北京", "。"]


@SPLITTERS
@settings(deadline=None)
@given(text=AWKWARD_TEXT)
def test_tokens_cover_all_but_whitespace(split: Split, text: str) -> None:
    tokens = split(text)
    assert all(tokens)
    assert "".join(tokens) == "".join(text.split())


@SPLITTERS
def test_no_character_is_lost(split: Split) -> None:
    text = "".join(map(chr, range(0x10400)))
    assert "".join(split(text)) == "".join(text.split())


@SPLITTERS
@pytest.mark.parametrize("unit", ["a", "ア", "駅に行く。", " "])
def test_long_input(split: Split, unit: str) -> None:
    text = unit * 70_000 + "駅"
    assert "".join(split(text)) == text.strip()


@pytest.mark.parametrize("library", ["fugashi", "unidic_lite", "rjieba"])
def test_missing_extra(library: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, library, None)
    japanese._mecab.cache_clear()
    chinese._jieba.cache_clear()
    with pytest.raises(MissingExtraError):
        (chinese if library == "rjieba" else japanese).split("駅")


def test_libraries_are_imported_lazily() -> None:
    code = (
        "import sys; from paranorm.text import chinese, english_tagger, japanese;"
        "assert not {'fugashi', 'rjieba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


@pytest.mark.parametrize(("name", "floor"), [("en_ewt", 0.895), ("ja_gsd", 0.94)])
def test_accuracy_on_treebanks(name: str, floor: float) -> None:
    path = TREEBANKS / f"{name}-ud-dev.conllu.gz"
    if not path.exists():
        pytest.skip("the treebank is absent")
    row = runpy.run_path(str(ROOT / "benchmarks" / "taggers.py"))["measure"](path)
    assert float(row.split("\t")[2].rstrip("%")) / 100 >= floor
