"""Wordings and forms are spellings that occur in the corpus as a whole."""

import itertools

import duckdb
import pytest

import paranorm
from paranorm.filter.sources import open_rules

VERBS = ["öffnen", "speichern", "drucken", "laden", "senden", "kopieren"]
# Each tuple holds synonyms. The first two occur only at the start of a sentence, where truecasing lowers them.
SYNONYMS = [
    ("Medien-Anhänge", "Medienanhänge"),
    ("Das Treffen", "Die Sitzung"),
    ("Bitte Bild", "Bitte Foto"),
]


def generate_rows():
    for (index, synonyms), verb in itertools.product(enumerate(SYNONYMS), VERBS):
        for wording, adverb in itertools.product(synonyms, ("jetzt", "später")):
            yield f"{wording} {adverb} {verb}.", f"noun{index} {adverb[::-1]} {verb[::-1]}"
    # The verb "treffen" is more frequent than the noun, so a word-by-word choice of case would select it.
    for count in range(40):
        yield f"Wir treffen das Ziel und die Wand {count}.", f"we hit {count}"


@pytest.fixture(scope="module")
def connection(tmp_path_factory):
    directory = tmp_path_factory.mktemp("spellings")
    for lang in ("en", "fr"):
        path = directory / f"corpus.de-{lang}.tsv"
        path.write_text("".join(f"{source}\t{target}\n" for source, target in generate_rows()), encoding="utf-8")
        paranorm.load(path, db=directory / "corpus.duckdb", check=False)
    paranorm.mine("de", db=directory / "corpus.duckdb", tag=False)
    with duckdb.connect(directory / "corpus.duckdb", read_only=True) as connection:
        yield connection


def test_every_wording_occurs_in_the_corpus(connection):
    corpus = "\n".join(source for source, _ in generate_rows())
    wordings = {wording for (wording,) in connection.execute("SELECT wording FROM variants").fetchall()}
    assert wordings >= {"Medien-Anhänge", "Medienanhänge", "Das Treffen", "Die Sitzung"}
    assert [wording for wording in wordings if wording not in corpus] == []


def test_a_replacement_loses_only_its_positional_capital(connection):
    replacements = dict(connection.execute("SELECT standard, major FROM paranorm_internal.variant_swaps").fetchall())
    assert replacements["Das Treffen"] == "das Treffen"
    assert replacements["Medien-Anhänge"] == "Medien-Anhänge"
    assert replacements["Medienanhänge"] == "Medienanhänge"


@pytest.mark.parametrize(
    ("pack", "unattested"),
    [("en", "take parted"), ("en", "don't likes"), ("fr", "en ce moments")],
)
def test_packs_list_no_unattested_spelling(pack, unattested):
    variants = open_rules(pack, None).variants
    assert variants
    assert unattested not in {spelling for variant in variants for spelling in (variant.wording, *variant.forms)}
