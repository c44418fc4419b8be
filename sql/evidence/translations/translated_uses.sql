-- One row is a use of a minor wording, and how far the major wording is translated in that way too, from 0 to 1.
-- The use's translation is taken to be its strongest feature. "Fall" as "tomber" gets no support from "autumn".
CREATE TEMP TABLE translated_uses AS
WITH with_features AS (
    SELECT wording_id, sentence_id, pivot_lang, unnest(feature_ids) AS feature_id
    FROM sampled_occurrences
    SEMI JOIN directed_pairs ON minor_id = wording_id
    JOIN translation_features USING (sentence_id, pivot_lang)
),
strongest AS (
    SELECT
        wording_id,
        sentence_id,
        pivot_lang,
        arg_max(feature_id, (strength * 1e9)::BIGINT * 1024 + (feature_id % 1024)::BIGINT) AS feature_id
    FROM with_features
    JOIN (SELECT wording_id, feature_id, strength FROM typical_features WHERE lift > 2) USING (wording_id, feature_id)
    GROUP BY ALL
)
SELECT
    pair_id,
    minor_id AS wording_id,
    sentence_id,
    strongest.pivot_lang,
    -- Full support: a third as many uses with this feature as the minor wording has, and an eighth of its rate.
    least(1, coalesce(major.excess, 0) / minor.excess
        * greatest(3, least(3 * major_uses / minor_uses, 8)))::DECIMAL(4, 3) AS translation_support,
    least(1, coalesce(major.excess, 0) / minor.excess)::DECIMAL(4, 3) AS overlap
FROM strongest
JOIN directed_pairs ON minor_id = strongest.wording_id
JOIN typical_features AS minor ON minor.wording_id = minor_id AND minor.feature_id = strongest.feature_id
LEFT JOIN typical_features AS major ON major.wording_id = major_id AND major.feature_id = strongest.feature_id;
