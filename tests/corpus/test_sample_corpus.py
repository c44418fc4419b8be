"""The project's own sample, read as plain code and other libraries read it."""

import conllu
import pytest

from paranorm.corpus.loading import load
from paranorm.errors import ParanormError


@pytest.fixture
def sample(root):
    return [line.split("\t") for line in (root / "db/sample.en-ja.tsv").read_text("utf-8").splitlines()]


def test_tsv_equals_a_plain_reading(root, sample, stored):
    load(root / "db/sample.en-ja.tsv")
    assert stored() == [{"en": en, "ja": ja} for en, ja in sample]


def test_a_tatoeba_export_gives_each_link_once(sample, write, stored):
    sentences = dict.fromkeys(side for pair in sample for side in zip(("eng", "jpn"), pair, strict=True))
    ids = {text: number for number, (_, text) in enumerate(sentences, 1)}
    write(
        "export/sentences_detailed.csv", "".join(f"{ids[text]}\t{lang}\t{text}\tann\t\\N\n" for lang, text in sentences)
    )
    write("export/links.csv", "".join(f"{ids[en]}\t{ids[ja]}\n{ids[ja]}\t{ids[en]}\n" for en, ja in sample))
    load("export")
    assert sorted((row["en"], row["ja"]) for row in stored()) == sorted(set(map(tuple, sample)))
    with pytest.raises(ParanormError, match="both the sentences and the links"):
        load("export/links.csv")


def test_a_treebank_that_the_conllu_package_wrote(sample, loaded):
    def tokens(text):
        # Halves of words, so that only SpaceAfter can put them together again.
        halves = [half for word in text.split() for half in [(word[:-1], "SpaceAfter=No"), (word[-1], None)] if half[0]]
        empty = dict.fromkeys(conllu.parser.DEFAULT_FIELDS)
        return [empty | {"id": at, "form": form, "misc": misc} for at, (form, misc) in enumerate(halves, 1)]

    treebank = "".join(conllu.TokenList(tokens(en), {"text_ja": ja}).serialize() for en, ja in sample)
    assert loaded("x.conllu", treebank, langs="en,ja") == [{"en": en, "ja": ja} for en, ja in sample]


def test_a_phrase_table_is_no_corpus(sample, loaded):
    with pytest.raises(ParanormError, match="phrase table"):
        loaded("table", "".join(f"{ja} ||| {en} ||| 0.5 0.1 1 2e-05 ||| 0-0\n" for en, ja in sample))
