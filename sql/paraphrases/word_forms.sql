-- One row is two regular forms of one word that share a translation. Each pair has both orders.
CREATE TEMP TABLE word_forms AS
WITH single_words AS MATERIALIZED (
    SELECT phrase_key, phrase AS word FROM pivoted_phrases WHERE len(words) = 1
),
translated_alike AS (
    SELECT a.word, b.word AS other
    FROM pivoted_pairs
    JOIN single_words AS a ON a.phrase_key = key_a
    JOIN single_words AS b ON b.phrase_key = key_b
    -- As an equality, this would let the planner first join all the words that have one initial.
    WHERE starts_with(a.word, b.word[1])
),
all_words AS (SELECT word FROM word_kinds)
SELECT unnest([word, other]) AS word, unnest([other, word]) AS other
FROM inflections_of(translated_alike, all_words)
WHERE is_regular;
