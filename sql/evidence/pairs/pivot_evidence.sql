-- One row is what the translations into one pivot say of a pair of wordings.
-- @translated_uses Sampled sentences with the minor wording whose translation has a feature that is typical of it.
-- @overlapping_uses Those of them whose feature is as typical of the major wording; a use counts by how nearly.
-- Parameters: lang
CREATE TABLE pivot_evidence AS
WITH overlap_sums AS (
    SELECT pair_id, pivot_lang, count(*) AS translated_uses, sum(overlap) AS overlapping_uses
    FROM translated_uses
    GROUP BY ALL
),
concentrations AS (
    SELECT pair_id, pivot_lang, max(excess) AS translation_concentration
    FROM directed_pairs JOIN typical_features ON wording_id = minor_id
    WHERE lift > 4
    GROUP BY ALL
)
SELECT
    getvariable('lang') AS lang,
    overlap_sums.*,
    coalesce(discriminativeness, 0)::DECIMAL(5, 4) AS discriminativeness,
    coalesce(translation_concentration, 0)::DECIMAL(5, 4) AS translation_concentration
FROM overlap_sums
LEFT JOIN concentrations USING (pair_id, pivot_lang)
LEFT JOIN discriminative_features USING (pair_id, pivot_lang);
