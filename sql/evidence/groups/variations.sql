-- One row is one difference within a sentence pair. Each difference appears from both of its sides.
-- @left_context The common word before it, or <s>.
-- @right_context The common word after it, or </s>.
-- @variant The words that sentence has there; empty where it has none.
-- @other_variant The words that other_sentence has there.
-- @tags Parts of speech of variant; NULL when untagged.
-- @other_tags Parts of speech of other_variant.
-- @other_sentence A sentence with the same translation.
-- @is_only_difference Whether the two sentences are the same everywhere else.
CREATE VIEW variations AS
WITH differences AS (
    SELECT * EXCLUDE (differences), len(differences) = 1 AS is_only_difference, unnest(differences, recursive := true)
    FROM ss_pairs
),
within_a_sentence AS (
    FROM differences
    WHERE words_a <> words_b AND NOT contains(words_a || words_b, '<s>') AND NOT contains(words_a || words_b, '</s>')
)
SELECT
    lang, group_id, pivot_lang, left_context, words_a AS variant, words_b AS other_variant, right_context,
    tags_a AS tags, tags_b AS other_tags, sentence_a AS sentence, sentence_b AS other_sentence, is_only_difference
FROM within_a_sentence
UNION ALL
SELECT
    lang, group_id, pivot_lang, left_context, words_b, words_a, right_context,
    tags_b, tags_a, sentence_b, sentence_a, is_only_difference
FROM within_a_sentence;
