-- One row is a rule toward the standard of a cluster, or toward a full form, with the shortest context that it needs:
-- none with less context covers it. Where a clitic has two readings in one context, the surer wins.
-- Parameters: lang
CREATE TEMP TABLE adaptive_rules AS
WITH best AS MATERIALIZED (
    SELECT rule.*, support
    FROM confident_rules AS rule
    JOIN directed_pairs USING (pair_id)
    WHERE is_expansion OR (rule.minor, rule.major) IN (
        SELECT (wording, standard) FROM wording_clusters WHERE lang = getvariable('lang')
    )
    QUALIFY row_number() OVER (PARTITION BY rule.minor, left_context, right_context ORDER BY score DESC, pair_id) = 1
),
wider_contexts AS (
    SELECT
        minor, left_context, right_context,
        unnest([NULL, left_context, NULL]) AS wider_left,
        unnest([NULL, NULL, right_context]) AS wider_right
    FROM best
),
covered AS (
    SELECT narrow.minor, narrow.left_context, narrow.right_context
    FROM wider_contexts AS narrow
    JOIN best AS wide
        ON wide.minor = narrow.minor
        AND wide.left_context IS NOT DISTINCT FROM wider_left AND wide.right_context IS NOT DISTINCT FROM wider_right
    WHERE (narrow.left_context, narrow.right_context) IS DISTINCT FROM (wider_left, wider_right)
        AND NOT coalesce(list_contains(avoid_left, narrow.left_context), false)
        AND NOT coalesce(list_contains(avoid_right, narrow.right_context), false)
)
SELECT
    left_context,
    minor,
    major,
    right_context,
    avoid_left,
    avoid_right,
    support,
    minor_uses AS minor_frequency,
    major_uses AS major_frequency,
    confidence,
    major AS evidence_variant,
    coalesce(pivots, []) AS phrase_pivots,
    coalesce(translations, []) AS phrase_translations
FROM best
LEFT JOIN phrase_table_pairs ON wording = minor AND other = major
WHERE (minor, coalesce(left_context, ''), coalesce(right_context, ''))
    NOT IN (SELECT (minor, coalesce(left_context, ''), coalesce(right_context, '')) FROM covered);
