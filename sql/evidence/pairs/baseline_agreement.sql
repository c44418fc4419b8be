-- The one row is how well synonyms agree in this corpus, judged by the pairs whose many minimal pairs mostly share some
-- translation. Translators of separate programs agree far less often than a collection that links its sentences does.
CREATE TEMP TABLE baseline_agreement AS
WITH synonym_pairs AS (
    SELECT sum(agreement) AS agreement_sum, count(*) AS minimal_pair_count
    FROM key_minimal_pairs
    GROUP BY pair_id
    HAVING count_if(agreement > 0) >= greatest(8, minimal_pair_count / 2)
)
SELECT (coalesce(sum(agreement_sum), 0) + 15) / (coalesce(sum(minimal_pair_count), 0) + 20) AS baseline
FROM synonym_pairs;
