-- One row is two sentences of `token_lists` that differ only in a pair's wordings, and a pivot into which both are
-- translated. Where they share no translation, that is evidence against the pair, most of all within one corpus.
-- `substitutions` has pair_id, the phrase_id and `tokens` of the rarer wording, and the tokens of its `replacement`,
-- which may be none. `located` is what occurrences_of gave.
CREATE TEMP MACRO minimal_pairs_of(substitutions, located, token_lists) AS TABLE
WITH changes AS MATERIALIZED (
    SELECT
        pair_id, phrase_id, tokens[1] AS old_first, tokens[-1] AS old_last, replacement[1] AS new_first,
        replacement[-1] AS new_last, hash_tokens(replacement) - hash_tokens(tokens) AS inner_change
    FROM query_table(substitutions)
),
substituted AS (
    SELECT
        pair_id, sentence_hash, left_context, right_context,
        sentence_hash + inner_change - hash_bigram(left_context, old_first) - hash_bigram(old_last, right_context) + if(
            new_first IS NULL,
            hash_bigram(left_context, right_context),
            hash_bigram(left_context, new_first) + hash_bigram(new_last, right_context)
        ) AS other_hash
    FROM query_table(located) JOIN changes USING (phrase_id)
),
matches AS MATERIALIZED (
    SELECT DISTINCT * FROM substituted WHERE other_hash IN (SELECT sentence_hash FROM query_table(token_lists))
),
translated AS MATERIALIZED (
    SELECT sentence_hash, pivot_lang, list(meaning) AS meanings, list(corpus_id) AS corpora
    FROM pivot_pairs
    JOIN (
        SELECT sentence_id, sentence_hash FROM query_table(token_lists)
        WHERE sentence_hash IN (SELECT unnest([sentence_hash, other_hash]) FROM matches)
    ) USING (sentence_id)
    GROUP BY ALL
)
SELECT
    pair_id, matches.sentence_hash, other_hash, left_context, right_context, one.pivot_lang,
    list_has_any(one.meanings, other.meanings) AS agrees, list_has_any(one.corpora, other.corpora) AS in_one_corpus
FROM matches
JOIN translated AS one ON one.sentence_hash = matches.sentence_hash
JOIN translated AS other ON other.sentence_hash = other_hash AND other.pivot_lang = one.pivot_lang;
