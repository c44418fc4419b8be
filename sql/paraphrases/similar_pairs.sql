-- One row is a filtered pair whose CosSim reaches the threshold, with its score.
-- Rare phrases show less fit by chance, so less is asked of them; under ten occurrences, fit proves little.
-- A much rarer paraphrase tends to have only one of the phrase's senses. The weights were tuned on model-labelled
-- substitutions.
-- Parameters: min_cos_sim
CREATE TEMP TABLE similar_pairs AS
WITH measured AS (
    SELECT
        pairs.*,
        coalesce(cos_sim, 0) AS cos_sim,
        220 * translation_overlap(piv_prob, reverse_piv_prob, a.self_prob, b.self_prob)
            * pow(coalesce(fit, 0), 3.8) / pow(greatest(frequency, 10), 0.42)
            * pow(least(coalesce(frequency, 0), 10) / 10, 2)
            * least(sqrt(4 * piv_prob / greatest(reverse_piv_prob, 1e-30)), 1) AS odds
    FROM (
        SELECT *, least(phrase_key, paraphrase_key) AS key_a, greatest(phrase_key, paraphrase_key) AS key_b
        FROM uninflected_pairs
    ) AS pairs
    JOIN pivot_coverage AS a USING (phrase_key)
    JOIN pivot_coverage AS b ON b.phrase_key = paraphrase_key
    LEFT JOIN context_cosines USING (key_a, key_b)
    LEFT JOIN context_fits USING (key_a, key_b)
)
SELECT * EXCLUDE (odds), odds / (1 + odds) AS score
FROM measured
WHERE cos_sim >= getvariable('min_cos_sim')::FLOAT;
