-- One row is a feature that turns up more often in the translations of a wording's sentences than in others.
-- Its excess is the share of those sentences in which it stands beyond chance.
CREATE TEMP TABLE typical_features AS
WITH with_wording AS (
    SELECT wording_id, pivot_lang, feature_id, count(*) AS together
    FROM (
        SELECT wording_id, pivot_lang, unnest(feature_ids) AS feature_id
        FROM sampled_occurrences JOIN translation_features USING (sentence_id, pivot_lang)
    )
    GROUP BY ALL
    HAVING together > 1
),
sizes AS (SELECT wording_id, pivot_lang, count(*) AS uses FROM sampled_occurrences GROUP BY ALL)
SELECT
    wording_id,
    pivot_lang,
    feature_id,
    together,
    uses,
    together / uses - chance AS excess,
    together / uses / chance AS lift,
    (together - 1) / uses * ln(lift) AS strength
FROM with_wording
JOIN feature_probabilities USING (feature_id)
JOIN sizes USING (wording_id, pivot_lang)
WHERE together / uses > 1.5 * chance;
