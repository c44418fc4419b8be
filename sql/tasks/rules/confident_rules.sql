-- One row is a context of enough confidence in which the major wording is seen, with the words that a rule for it must
-- avoid. On a wildcard side, those are the words that cost its margin, have a veto or are unsupported. Beyond a named word, they are the
-- mismatches there: "What is that?" may change, and "Why is that?" may not.
-- Parameters: lang
CREATE TEMP TABLE confident_rules AS
WITH anywhere AS (
    SELECT pair_id, score, is_confident FROM scored_contexts WHERE left_context IS NULL AND right_context IS NULL
),
-- Where a pair holds with no context, only the contexts that this rule avoids can need rules of their own.
needed AS MATERIALIZED (
    SELECT
        rule.*,
        row_number() OVER () AS rule_no,
        -- The full stop of "max." looks like a sentence's end, and must not stay behind "maximum".
        starts_with(major, minor) AND regexp_full_match(major, '\p{Latin}+') AS is_clipped,
        CASE WHEN left_context IS NULL THEN 'left' WHEN right_context IS NULL THEN 'right' END AS wildcard_side
    FROM scored_contexts AS rule
    JOIN anywhere USING (pair_id)
    WHERE rule.is_confident AND major_uses > 0 AND (is_clipped AND right_context IN ('.', '</s>')) IS NOT TRUE
        AND (NOT anywhere.is_confident OR (left_context IS NULL) = (right_context IS NULL))
),
losses AS MATERIALIZED (
    SELECT
        pair_id,
        if(left_context IS NULL, 'right', 'left') AS side,
        coalesce(left_context, right_context) AS word,
        if(if(side = 'left', left_veto, right_veto) IS NULL, anywhere.score - here.score, 'infinity'::DOUBLE) AS loss
    FROM scored_contexts AS here
    JOIN anywhere USING (pair_id)
    WHERE (left_context IS NULL) <> (right_context IS NULL) AND loss > 0
),
-- A side with over 300 words to avoid is hardly a wildcard, and every one-sided rule would repeat the list.
crowded AS (
    SELECT pair_id, side AS wildcard_side, loss
    FROM losses
    QUALIFY row_number() OVER (PARTITION BY pair_id, side ORDER BY loss DESC) = 301
),
rules AS MATERIALIZED (
    SELECT needed.*
    FROM needed
    LEFT JOIN crowded USING (pair_id, wildcard_side)
    WHERE coalesce(left_context, right_context) IS NULL OR coalesce(loss <= margin, true)
),
sides AS MATERIALIZED (
    SELECT
        rule_no, pair_id, margin,
        unnest(['left', 'right']) AS side,
        unnest([left_context, right_context]) AS named,
        unnest([right_context, left_context]) AS opposite
    FROM rules
),
-- Each neighbour may suit the major wording, and not the two together: "first half" and "half the".
joint_mismatches AS (
    SELECT
        pair_id,
        unnest(['left', 'right']) AS side,
        unnest([left_context, right_context]) AS word,
        unnest([right_context, left_context]) AS opposite
    FROM scored_contexts
    WHERE NOT is_confident AND left_context IS NOT NULL AND right_context IS NOT NULL
),
avoided AS (
    SELECT rule_no, side, word FROM sides JOIN losses USING (pair_id, side) WHERE named IS NULL AND loss > margin
    UNION
    SELECT rule_no, side, word FROM sides JOIN joint_mismatches USING (pair_id, side, opposite) WHERE named IS NULL
    UNION
    SELECT rule_no, side, unnest(unsupported_words)
    FROM sides JOIN (FROM side_evidence WHERE lang = getvariable('lang')) USING (pair_id, side)
    WHERE named IS NULL
    UNION
    SELECT rule_no, 'right', unnest(['.', '</s>']) FROM rules WHERE right_context IS NULL AND is_clipped
    UNION
    SELECT rule_no, side, unnest(far_mismatches)
    FROM (SELECT * RENAME (named AS neighbour) FROM sides)
    JOIN (FROM neighbour_evidence WHERE lang = getvariable('lang')) USING (pair_id, side, neighbour)
),
lists AS (
    SELECT
        rule_no,
        list_sort(list(word) FILTER (side = 'left')) AS avoid_left,
        list_sort(list(word) FILTER (side = 'right')) AS avoid_right
    FROM avoided
    GROUP BY ALL
)
SELECT
    pair_id, left_context, minor, major, right_context, minor_uses, major_uses, score, confidence,
    coalesce(avoid_left, []) AS avoid_left,
    coalesce(avoid_right, []) AS avoid_right
FROM rules
LEFT JOIN lists USING (rule_no);
