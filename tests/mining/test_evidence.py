"""The shared evidence and the clustering, against plain Python on random input."""

import itertools
import random

import duckdb
import pytest

from paranorm.store.relations import Builder


@pytest.fixture
def empty_builder():
    with duckdb.connect() as connection:
        yield Builder(connection, {"clitics": []}, keep=["pivot_pairs"])


@pytest.mark.parametrize("seed", range(3))
def test_occurrences_and_minimal_pairs_are_those_of_a_search(empty_builder, seed):
    generator, connection = random.Random(seed), empty_builder.connection
    # Without a repeated word, no two sentences have the same bigrams.
    sentences = sorted({("<s>", *generator.sample("abcdefgh", generator.randint(1, 4)), "</s>") for _ in range(900)})
    phrases = [("a",), ("b", "c"), ("d", "e", "f"), ("g",)]
    replacements = [("h",), ("e",), ("a", "b"), ()]
    empty_builder.build("occurrences_of", "hash_tokens")
    statements = {
        """CREATE TABLE pivot_pairs AS
        SELECT range AS sentence_id, 'fr' AS pivot_lang, 1 AS meaning, 1 AS corpus_id FROM range(?)""": [
            len(sentences)
        ],
        """CREATE TABLE texts AS SELECT *, hash_tokens(tokens) AS sentence_hash, false AS is_question
        FROM (SELECT unnest(range(len($1))) AS sentence_id, unnest($1) AS tokens)""": [sentences],
        """CREATE TABLE changes AS SELECT *, phrase_id AS pair_id
        FROM (SELECT unnest(range(4)) AS phrase_id, unnest(?) AS tokens, unnest(?) AS replacement)""": [
            phrases,
            replacements,
        ],
    }
    for statement, parameters in statements.items():
        connection.execute(statement, parameters)
    empty_builder.build("minimal_pairs_of")
    connection.execute("CREATE TABLE located AS FROM occurrences_of('texts', 'changes')")
    expected = [
        (phrase_id, sentence_id, start + 1, tokens[start - 1], tokens[start + len(phrase)])
        for (phrase_id, phrase), (sentence_id, tokens) in itertools.product(enumerate(phrases), enumerate(sentences))
        for start in range(len(tokens))
        if tokens[start : start + len(phrase)] == phrase
    ]
    query = "SELECT phrase_id, sentence_id, start_index, left_context, right_context FROM located ORDER BY ALL"
    assert connection.execute(query).fetchall() == expected
    expected_pairs = {
        (phrase_id, sentence_id, sentences.index(other))
        for phrase_id, sentence_id, start, _, _ in expected
        for tokens in [sentences[sentence_id]]
        if (other := (*tokens[: start - 1], *replacements[phrase_id], *tokens[start - 1 + len(phrases[phrase_id]) :]))
        in sentences
    }
    query = """
        SELECT pair_id, one.sentence_id, other.sentence_id FROM minimal_pairs_of('changes', 'located', 'texts')
        JOIN texts AS one USING (sentence_hash) JOIN texts AS other ON other.sentence_hash = other_hash"""
    assert set(connection.execute(query).fetchall()) == expected_pairs != set()


@pytest.mark.parametrize("seed", range(5))
def test_clustering_keeps_the_links_that_a_greedy_loop_keeps(empty_builder, seed):
    generator, kept = random.Random(seed), []
    conflicts = [pair[::-1] for pair in itertools.combinations(range(60), 2) if generator.random() < 0.03 * (seed + 1)]
    for rank in range(60):
        if not any((rank, stronger) in conflicts for stronger in kept):
            kept.append(rank)
    empty_builder.build("select_links")
    query = """
        WITH links AS (SELECT range AS link_rank FROM range(60)),
        conflicts AS (SELECT pair[1] AS link_rank, pair[2] AS stronger_rank FROM unnest(?) AS pairs (pair))
        FROM select_links('links', 'conflicts') ORDER BY ALL"""
    assert [rank for (rank,) in empty_builder.connection.execute(query, [conflicts]).fetchall()] == kept
