-- One row is a phrase and a paraphrase whose PivProb reaches the threshold.
-- Parameters: min_piv_prob
CREATE TEMP TABLE probable_pairs AS
WITH directed AS (
    SELECT key_a AS phrase_key, key_b AS paraphrase_key, a_to_b AS piv_prob, b_to_a AS reverse_piv_prob,
        support, pivot_bits
    FROM pivoted_pairs
    UNION ALL
    SELECT key_b, key_a, b_to_a, a_to_b, support, pivot_bits
    FROM pivoted_pairs
)
FROM directed
WHERE piv_prob >= getvariable('min_piv_prob')::FLOAT;
