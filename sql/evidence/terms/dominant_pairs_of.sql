-- The rows of `pairs` (unit_id, term_id, stem_id, score) that outscore every other row with their term or their stem in
-- that unit. Unlike mutual_best_of, a tie selects nothing.
CREATE TEMP MACRO dominant_pairs_of(pairs) AS TABLE
SELECT unit_id, term_id, stem_id
FROM query_table(pairs)
QUALIFY count(*) OVER (PARTITION BY unit_id, term_id ORDER BY score DESC) = 1
    AND count(*) OVER (PARTITION BY unit_id, stem_id ORDER BY score DESC) = 1;
