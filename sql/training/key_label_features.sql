-- One row is a feature of a row of labelled_items that was scored as a key rule, in either direction.
-- Parameters: lang
CREATE TEMP TABLE key_label_features AS
SELECT item_id, feature, value
FROM labelled_items AS item
JOIN key_links AS link ON least(link.minor, link.major) = least(item.minor, item.major)
    AND greatest(link.minor, link.major) = greatest(item.minor, item.major)
    AND link.left_context IS NOT DISTINCT FROM item.left_context
        AND link.right_context IS NOT DISTINCT FROM item.right_context
JOIN feature_values USING (lang, pair_id)
WHERE lang = getvariable('lang') AND task = 'keys';
