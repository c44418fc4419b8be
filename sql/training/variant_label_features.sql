-- One row is a feature of a row of labelled_items that was scored for a family.
-- Parameters: lang
CREATE TEMP TABLE variant_label_features AS
SELECT item_id, feature, value
FROM labelled_items
JOIN variant_pairs ON lower(wording) = minor AND lower(other) = major
JOIN feature_values USING (lang, pair_id)
WHERE lang = getvariable('lang') AND task = 'variants';
