-- One row is a filled pair in one direction, whose score reaches the threshold. A frequent phrase has many uses, and
-- so is less safe to replace, least of all by a rare one. The weights were tuned on model-labelled substitutions.
-- Parameters: min_score
CREATE TEMP TABLE harvested_pairs AS
WITH frequencies AS (
    SELECT phrase_key, count(*) AS frequency FROM phrase_contexts GROUP BY phrase_key
),
directed AS (
    SELECT key_a, key_b, phrase_key, paraphrase_key, words, other_words, side, other_side, support FROM filled_pairs
    UNION ALL
    SELECT key_a, key_b, paraphrase_key, phrase_key, other_words, words, other_side, side, support FROM filled_pairs
),
measured AS (
    SELECT
        array_to_string(words, ' ') AS phrase,
        array_to_string(other_words, ' ') AS paraphrase,
        side,
        other_side,
        support,
        coalesce(context_cosines.cos_sim, 0) AS cos_sim,
        1.9 * exp(2.1 * core_score + 2.7 * coalesce(cos_sim, 0)) * pow(core_overlap + 0.01, 0.6)
            / pow(own.frequency, 0.35) * least(sqrt(4 * other.frequency / own.frequency), 1) AS odds
    FROM directed
    JOIN pattern_cores USING (side, other_side)
    JOIN frequencies AS own USING (phrase_key)
    JOIN frequencies AS other ON other.phrase_key = paraphrase_key
    LEFT JOIN context_cosines USING (key_a, key_b)
)
SELECT * EXCLUDE (odds), odds / (1 + odds) AS score
FROM measured
WHERE score >= getvariable('min_score');
