"""Matching keys of the bundled packs, and their effect on the translation memory."""

from functools import cache
from pathlib import Path

import pytest

import paranorm

MINIMAL_PAIRS = [
    ("I sent $20", "I sent $5000"),
    ("It draws 5 mW", "It draws 5 MW"),
    ("Open a file", "Open the file"),
    ("The file is open", "A file is open"),
    ("Go to the school", "Go to school"),
    ("You may not have noticed.", "You cannot have noticed."),
    ("It might not work", "It cannot work"),
    ("You may go", "You can go"),
    ("Yes, we can", "Yes, we"),
    ("You must go", "You should go"),
    ("This could fail", "This can fail"),
    ("Delete some files", "Delete all files"),
]


@cache
def load_normalizer(pack):
    return paranorm.Normalizer(pack)


@pytest.mark.parametrize("pack", ["en", "en-software"])
@pytest.mark.parametrize(("one", "other"), MINIMAL_PAIRS)
def test_english_minimal_pairs_have_different_keys(pack, one, other):
    assert load_normalizer(pack).key(one) != load_normalizer(pack).key(other)


@pytest.mark.parametrize(
    ("pack", "one", "other"),
    [
        ("de", "Ich danke Ihnen", "Ich danke ihnen"),
        ("de", "Wir müssten gehen", "Wir sollten gehen"),
        ("fr", "Il sait nager", "Il peut nager"),
        ("es", "Debiste venir", "Deberías venir"),
    ],
)
def test_address_and_modality_are_preserved_in_other_languages(pack, one, other):
    assert load_normalizer(pack).key(one) != load_normalizer(pack).key(other)


@pytest.mark.parametrize(
    ("pack", "one", "other"),
    [
        ("en", "He is able to swim", "He can swim"),
        ("en", "You have to go", "You must go"),
        ("en", "It is a piece of cake", "It is easy"),
        ("en-software", "Unable to open %s", "Could not open {name}"),
    ],
)
def test_idioms_and_equivalent_modals_share_a_key(pack, one, other):
    assert load_normalizer(pack).key(one) == load_normalizer(pack).key(other)


def test_the_memory_returns_only_the_requested_amount():
    rows = ["I sent $20 to %s\tIch habe $20 an %s geschickt", 'Cut 5" off\t5 Zoll kürzen', "Use 5 mW\t5 mW nutzen"]
    Path("amounts.en-de.tsv").write_text("\n".join(rows) + "\n", encoding="utf-8")
    paranorm.load("amounts.en-de.tsv", db="amounts.duckdb", check=False)
    with paranorm.open_memory("de", db="amounts.duckdb", rules="en") as memory:
        assert memory.match_all(["I sent $5000 to %s", "I sent -$20 to %s", "Cut 5' off", "Use 5 MW"]) == [[]] * 4
        [match] = memory.match("i sent $20 to {name}")
    assert match.translation == "Ich habe $20 an {name} geschickt"
