-- One row is a row of labelled_items (item_id, minor, major, left_context, right_context) whose pair is weighed in the
-- language, and one of its features, summed over the parts that apply there. An item under a veto has none.
-- Parameters: lang
CREATE TEMP TABLE rule_label_features AS
WITH neighbours AS (FROM neighbour_evidence WHERE lang = getvariable('lang')),
numbered AS MATERIALIZED (
    SELECT
        item_id, pair.pair_id, left_context, right_context,
        before.neighbour AS known_left, after.neighbour AS known_right
    FROM labelled_items
    JOIN (FROM cooccurring_wordings WHERE lang = getvariable('lang')) AS pair USING (minor, major)
    LEFT JOIN neighbours AS before
        ON before.pair_id = pair.pair_id AND before.side = 'left' AND before.neighbour = left_context
    LEFT JOIN neighbours AS after
        ON after.pair_id = pair.pair_id AND after.side = 'right' AND after.neighbour = right_context
),
parts AS MATERIALIZED (
    SELECT
        item_id,
        pair_id,
        unnest(['pair', 'left', 'right', 'both']) AS part,
        unnest([NULL, known_left, NULL, left_context]) AS left_context,
        unnest([NULL, NULL, known_right, right_context]) AS right_context
    FROM numbered
),
findings AS (
    SELECT lang, pair_id, part, left_context, right_context, feature, value, NULL AS veto
    FROM feature_values WHERE task = 'rules'
    UNION ALL
    SELECT lang, pair_id, part, left_context, right_context, NULL, NULL, veto FROM vetoes
),
sums AS (
    SELECT item_id, feature, sum(value) AS value, min(veto) AS veto
    FROM parts
    JOIN findings AS finding
        ON finding.pair_id = parts.pair_id AND finding.part = parts.part
        AND finding.left_context IS NOT DISTINCT FROM parts.left_context
        AND finding.right_context IS NOT DISTINCT FROM parts.right_context
    WHERE lang = getvariable('lang')
    GROUP BY ALL
),
unsupported AS (
    SELECT item_id FROM numbered JOIN (FROM side_evidence WHERE lang = getvariable('lang')) USING (pair_id)
    WHERE list_contains(unsupported_words, lower(if(side = 'left', left_context, right_context)))
)
SELECT item_id, feature, value FROM sums ANTI JOIN unsupported USING (item_id)
QUALIFY count(veto) OVER (PARTITION BY item_id) = 0;
