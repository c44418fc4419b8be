-- One row is a wording in a translated sentence, drawn by the sentence's hash. A wording keeps about 30 a pivot, or 400
-- if a rule may have it: those show a sense of one use in a hundred.
CREATE TEMP TABLE sampled_occurrences AS
WITH limits AS (SELECT wording_id, uses, if(is_screened, 400, 30) AS sample_size FROM wordings),
translated AS MATERIALIZED (
    SELECT wording_id, sentence_id, pivot_lang, sentence_hash, sample_size
    FROM (
        SELECT DISTINCT wording_id, sentence_id, sentence_hash, sample_size
        FROM occurrences JOIN limits USING (wording_id)
        -- Ten times as many suffice for any pivot that translates a tenth of the sentences.
        WHERE sentence_hash % uses < 10 * sample_size
    )
    JOIN translation_features USING (sentence_id)
)
SELECT wording_id, sentence_id, pivot_lang
FROM translated
JOIN (SELECT wording_id, pivot_lang, count(*) AS total FROM translated GROUP BY ALL) USING (wording_id, pivot_lang)
WHERE (sentence_hash >> 20) % total < sample_size;
