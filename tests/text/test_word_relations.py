"""The definitions of sql/words, which mining, paraphrases and variants share."""

import random

import duckdb
import pytest

from paranorm.errors import ParanormError
from paranorm.store.relations import Builder, create_core_tables
from paranorm.store.words import describe_language, learn_case
from paranorm.text.tokenizer import marking_tokenizer

STEMS = ["light", "walk", "paint", "jump", "print", "mark"]


def connect(lang="en"):
    connection = duckdb.connect(config={"threads": 1})
    describe_language(connection, lang)
    Builder(connection, {}).build("inflections_of", "function_words_of", "is_name", "is_clitic")
    return connection


def learn_from(texts, text_lang, lang):
    connection = duckdb.connect(config={"threads": 1})
    create_core_tables(connection)
    connection.execute(
        "INSERT INTO segments (corpus_id, row_no, lang, text) SELECT 1, row_number() OVER (), ?, * FROM unnest(?)",
        [text_lang, list(texts)],
    )
    learn_case(Builder(connection, {"lang": lang}), lang)
    return connection


def inflections(word, other, vocabulary):
    query = """
        WITH asked AS (SELECT ? AS word, ? AS other), seen AS (SELECT unnest(?) AS word)
        SELECT stem, ending, other_ending, is_regular FROM inflections_of(asked, seen)
    """
    return connect().execute(query, [word, other, vocabulary]).fetchone()


@pytest.mark.parametrize(
    ("word", "other", "expected"),
    [
        ("light", "lights", ("light", "", "s", True)),
        ("deleting", "deleted", ("delet", "ing", "ed", True)),
        ("deleted", "deleting", ("delet", "ed", "ing", True)),
        ("man", "men", ("m", "an", "en", False)),
        ("color", "colour", None),
        ("photo", "picture", None),
        ("delete", "discard", None),
        ("light", "light", None),
    ],
)
def test_inflections(word, other, expected):
    assert inflections(word, other, [stem + end for stem in STEMS for end in ("", "s", "ed", "ing")]) == expected


def test_an_ending_is_regular_only_when_many_stems_take_it():
    verbs = [stem + end for stem in "書聞歩働泣" for end in "くき"]
    assert inflections("描く", "描き", verbs) == ("描", "く", "き", True)
    assert inflections("描く", "描き", verbs[:4]) is None


@pytest.mark.parametrize(("lang", "has", "lacks"), [("de", "oder", "Datei"), ("fi", "Datei", "oder")])
def test_frequency_decides_function_words_only_without_a_list(lang, has, lacks):
    query = """
        WITH seen (word, frequency) AS (VALUES ('Datei', 900), ('oder', 3))
        SELECT list(word) FROM function_words_of(seen)
    """
    [words] = connect(lang).execute(query).fetchone()
    assert has in words
    assert lacks not in words


@pytest.mark.parametrize(("lang", "expected"), [("en", True), ("de-CH", False), ("lb", False)])
def test_a_capital_shows_a_name_unless_all_nouns_have_one(lang, expected):
    assert connect(lang).execute("SELECT is_name('Haus'), is_name('haus')").fetchone() == (expected, False)


def test_clitics_count_in_any_language():
    query = "SELECT list(is_clitic(word)) FROM unnest(?) AS words (word)"
    assert connect("fr").execute(query, [["n't", "'S", "l'", "not"]]).fetchone() == ([True, True, False, False],)


@pytest.mark.parametrize("lang", ["en", "fr", "fi"])
def test_sql_marks_words_as_the_tokenizer_does(lang):
    chance = random.Random(1)
    pieces = ["I", "do", "n", "l", "Mr", "ll", " ", " ", " ", ",", "n't", "'s", "'ll", "'d", "'S", "'", ".", "?"]
    texts = {"".join(["A", *chance.choices(pieces, k=chance.randint(0, 7))]) for _ in range(5000)}
    connection = learn_from(texts, lang, lang)
    mark = marking_tokenizer(lang)
    marked = dict(connection.execute("SELECT text, words FROM marked_texts").fetchall())
    assert marked == {text: mark(text) for text in texts}


def test_unsplit_text_of_a_region_is_refused_too():
    with pytest.raises(ParanormError, match="without spaces"):
        learn_from(["สวัสดีครับ"], "th-TH", "th")
