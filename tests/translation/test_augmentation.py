"""The slides' formulas, worked by hand on a tiny table."""

import math
from pathlib import Path

import pytest

from paranorm.errors import ParanormError
from paranorm.store.database import records, writing
from paranorm.translation.augmentation import augment
from paranorm.translation.coverage import ngram_coverage
from paranorm.translation.entries import table_for
from paranorm.translation.features import PENALTIES
from paranorm.translation.system import choose_system

# source, target, p(s|t), p(t|s), aligners
TABLE = [
    ("Auto", "car", 0.6, 0.8, ["hmm", "ibm1"]),
    ("Auto", "vehicle", 0.5, 0.2, ["ibm1"]),
    ("Wagen", "car", 0.4, 0.5, ["hmm"]),
    ("Wagen", "cart", 1.0, 0.5, ["hmm"]),
]
# lang, collection, out of table, phrase, paraphrase, PivProb, reverse PivProb, CosSim
PARAPHRASES = [
    ("de", "seed", False, "Karre", "Auto", 0.3, 0.1, 0.2),
    ("de", "seed", False, "Karre", "Wagen", 0.2, 0.4, 0.6),
    ("de", "seed", False, "Wagen", "Auto", 0.3, 0.3, 0.9),
    ("de", "harvested", True, "den Hund", "Auto", None, None, 0.5),
    ("de", "harvested", False, "Auto", "Wagen", None, None, 0.7),
    ("en", "seed", False, "car", "automobile", 0.1, 0.7, 0.3),
    ("en", "seed", False, "vehicle", "automobile", 0.4, 0.2, 0.5),
]


@pytest.fixture
def connection(toy):
    with writing() as connection:
        connection.execute("DELETE FROM phrase_pairs; DELETE FROM paraphrases")
        connection.execute("UPDATE phrase_tables SET aligners = ['hmm', 'ibm1']")
        connection.executemany(
            """INSERT INTO phrase_pairs VALUES
            ('de', 'en', $1, $2, $3, $3 / 2, $4, $4 / 2, '0-0', 1, 1, 1, $5, [1, 0, 0, 0, 0, 1], [0, 1, 0, 1, 0, 0])""",
            TABLE,
        )
        connection.executemany(
            "INSERT INTO paraphrases VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?, 1, [], [], NULL)", PARAPHRASES
        )
        yield connection


def fabricated(connection, *sides, source="de", collections=("seed",), **options):
    augment(connection, source, sides=sides, collections=collections, **options)
    rows = records(connection, "FROM fabricated_pairs WHERE source_lang = ?", [source])
    return {(row["source"], row["target"]): row for row in rows}


def features(connection, sentence):
    system = choose_system(connection, "de", "en")
    table = table_for(connection, system, [sentence])
    return {
        (source.as_py(), target.as_py()): dict(zip([*PENALTIES, *system.table_features], row, strict=True))
        for source, target, row in zip(table.sources, table.targets, table.features.tolist(), strict=True)
    }


def test_source_side_with_pivprob(connection):
    made = fabricated(connection, "source", score="pivprob")
    assert set(made) == {("Karre", "car"), ("Karre", "vehicle"), ("Karre", "cart"), ("Wagen", "vehicle")}
    entry = made["Karre", "car"]
    assert entry["p_target_given_source"] == pytest.approx((0.8 * 0.3 + 0.5 * 0.2) / (0.3 + 0.2))
    assert entry["p_source_given_target"] == pytest.approx((0.6 * 0.1 + 0.4 * 0.4) / (0.1 + 0.4))
    assert entry["lex_source_given_target"] == pytest.approx(0.44 / 2)
    assert (entry["forward_score"], entry["backward_score"]) == pytest.approx((1 - 0.7 * 0.8, 1 - 0.9 * 0.6))
    assert (entry["previous_monotone"], entry["next_monotone"], entry["path_count"]) == pytest.approx((0.6, 0.2, 2))


def test_source_side_with_cossim(connection):
    entry = fabricated(connection, "source", score="cossim")["Karre", "car"]
    assert entry["p_target_given_source"] == pytest.approx((0.8 * 0.2 + 0.5 * 0.6) / 0.8)
    assert entry["p_source_given_target"] == pytest.approx((0.6 * 0.2 + 0.4 * 0.6) / 0.8)


def test_target_side(connection):
    made = fabricated(connection, "target")
    assert set(made) == {("Auto", "automobile"), ("Wagen", "automobile")}
    entry = made["Auto", "automobile"]
    assert entry["p_target_given_source"] == pytest.approx((0.8 * 0.1 + 0.2 * 0.4) / (0.1 + 0.4))
    assert entry["p_source_given_target"] == pytest.approx((0.6 * 0.7 + 0.5 * 0.2) / (0.7 + 0.2))


def test_the_other_direction_is_apart(connection):
    fabricated(connection, "source")
    entry = fabricated(connection, "target", source="en")["cart", "Auto"]
    assert (entry["p_target_given_source"], entry["p_source_given_target"]) == (1.0, 0.5)
    assert entry["previous_swap"] == pytest.approx(0.6)
    assert len(records(connection, "FROM fabricated_pairs WHERE source_lang = 'de'")) == 4


def test_collections_and_unseen_phrases(connection):
    def sources(*collections):
        made = fabricated(connection, "source", collections=collections)
        flags = ("from_seed", "from_harvested", "unseen_in_table", "unseen_in_corpus")
        return {source: tuple(int(row[flag]) for flag in flags) for (source, _), row in made.items()}

    assert sources("out-of-table") == {"den Hund": (0, 1, 1, 0)}
    assert sources("harvested") == {"den Hund": (0, 1, 1, 0), "Auto": (0, 1, 0, 0)}
    assert sources("seed", "out-of-table") == {"den Hund": (0, 1, 1, 0), "Karre": (1, 0, 1, 1), "Wagen": (1, 0, 0, 0)}


def test_the_features_are_those_of_the_slides_table(connection):
    fabricated(connection, "source", "target")
    entries = features(connection, "Karre Wagen")
    original, by_source, by_target = (
        {name: value for name, value in entries[pair].items() if value and name[1].isdigit()}
        for pair in [("Wagen", "car"), ("Karre", "cart"), ("Wagen", "automobile")]
    )
    flags = {"c1_seed": 1, "d1_unseen_in_table": 1, "d2_unseen_in_corpus": 1}
    assert original == pytest.approx({"b1_hmm": 1})
    assert by_source == pytest.approx(flags | {"e1_source_forward": math.log(0.2), "e2_source_backward": math.log(0.4)})
    assert by_target == pytest.approx(flags | {"e3_target_forward": math.log(0.1), "e4_target_backward": math.log(0.7)})
    assert entries["Wagen", "car"]["p_source_given_target"] == pytest.approx(math.log(0.4))
    assert [pair for pair, row in entries.items() if row["unknown_word"]] == [("Karre", "Karre")]


def test_a_text_restricts_the_entries_and_shows_the_coverage(connection):
    Path("text.txt").write_text("die Karre\n\nein Auto\n")
    whole, restricted = (fabricated(connection, "source", "target", text=text) for text in (None, "text.txt"))
    assert restricted == {pair: row for pair, row in whole.items() if pair[0] in ("Karre", "Auto")}
    assert [tuple(row.values()) for row in ngram_coverage(connection, "text.txt", "de")] == [
        (1, 4, 25, 50),
        (2, 2, 0, 0),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"collections": ["harvested"], "score": "pivprob"}, "only seeds"),
        ({"collections": ["seeds"]}, "choose from seed"),
        ({"collections": ["spelling"], "sides": ["target"]}, "add that side"),
        ({"collections": ["seed"], "sides": ["target"]}, "paranorm paraphrases --lang en"),
    ],
)
def test_refusals(connection, options, message):
    connection.execute("DELETE FROM paraphrases WHERE lang = 'en'")
    with pytest.raises(ParanormError, match=message):
        augment(connection, "de", **options)
