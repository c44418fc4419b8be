-- One row is a seed as paraphrases stores it.
-- Parameters: lang, min_score
CREATE TEMP VIEW seed_rows AS
SELECT *, 'seed' AS collection, false AS out_of_table
FROM seed_candidates
WHERE lang = getvariable('lang') AND score >= getvariable('min_score')::FLOAT;
