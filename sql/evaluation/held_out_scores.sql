-- One row: what normalizing does to the held-out text. Shares are percentages.
CREATE TEMP TABLE held_out_scores AS
WITH changes AS (
    SELECT count(*) AS sentences, count(*) FILTER (is_changed) AS changed_sentences FROM held_out_sentences
),
old_words AS (
    SELECT count(DISTINCT word) AS words_before FROM (SELECT unnest(words_of(sentence)) AS word FROM held_out_sentences)
),
new_words AS (
    SELECT count(DISTINCT word) AS words_after
    FROM (SELECT unnest(words_of(normalized)) AS word FROM held_out_sentences)
)
SELECT
    sentences,
    changed_sentences,
    100 * changed_sentences / nullif(sentences, 0) AS applied,
    pairs,
    merged_pairs,
    100 * merged_pairs / nullif(pairs, 0) AS merged,
    words_before,
    words_after,
    100 * (words_before - words_after) / nullif(words_before, 0) AS vocabulary_reduction
FROM changes CROSS JOIN held_out_merges, old_words, new_words;
