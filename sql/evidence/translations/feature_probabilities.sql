-- One row is a feature, and the share of its pivot's translations that have it.
CREATE TEMP TABLE feature_probabilities AS
SELECT feature_id, count(*) / translations AS chance
FROM (SELECT pivot_lang, unnest(feature_ids) AS feature_id FROM translation_features)
JOIN (SELECT pivot_lang, count(*) AS translations FROM translation_features GROUP BY ALL) USING (pivot_lang)
GROUP BY feature_id, translations;
