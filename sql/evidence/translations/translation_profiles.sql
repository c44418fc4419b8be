-- One row is one of the 8 strongest features of a wording's translations into one pivot. A wording's weights in one
-- pivot have length 1, so that a sum of products is a cosine.
CREATE TEMP TABLE translation_profiles AS
WITH strongest AS (
    SELECT
        wording_id, pivot_lang, feature_id, uses, strength,
        row_number() OVER (PARTITION BY wording_id, pivot_lang ORDER BY strength DESC, feature_id) AS feature_rank
    FROM typical_features
    QUALIFY feature_rank <= 8
)
SELECT
    wording_id, pivot_lang, feature_id, uses, feature_rank,
    strength / sqrt(sum(strength * strength) OVER (PARTITION BY wording_id, pivot_lang)) AS weight
FROM strongest;
