-- One row is a held-out sentence in the group of those that share its translation within one corpus.
-- Sentences that differ only in case, spacing and punctuation count once, and very short ones not at all.
-- Parameters: lang
CREATE TEMP TABLE held_out_members AS
WITH pairs AS (
    SELECT corpus_id, row_no, side.text AS sentence, other.lang AS pivot_lang, other.text AS translation
    FROM (FROM segments WHERE covers(getvariable('lang'), lang)) AS side
    LEFT JOIN (FROM segments WHERE NOT covers(getvariable('lang'), lang)) AS other USING (corpus_id, row_no)
),
keyed AS MATERIALIZED (SELECT *, comparison_key(sentence) AS letters, is_long_enough(sentence) AS counts FROM pairs)
SELECT corpus_id, pivot_lang, translation, first(sentence ORDER BY row_no, sentence) AS sentence
FROM keyed
WHERE counts
GROUP BY corpus_id, pivot_lang, translation, letters;
