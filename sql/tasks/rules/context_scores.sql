-- One row is a possible rule: a pair with no context, one neighbour or two, and its confidence.
-- A wildcard side is scored as a word that the corpus never has there.
-- @score Sum of the scores of its parts.
-- @pair_veto A reason that refuses the pair anyway, or NULL.
-- @left_veto The same for its left side.
-- @right_veto The same for its right side.
-- @confidence The chance that a rewrite here is safe; 0 under a veto.
CREATE VIEW context_scores AS
WITH parts AS MATERIALIZED (FROM part_scores),
contexts AS (
    SELECT lang, pair_id, NULL AS left_context, NULL AS right_context, minor_uses, major_uses FROM wording_pairs
    UNION ALL
    SELECT
        lang, pair_id, CASE side WHEN 'left' THEN neighbour END, CASE side WHEN 'right' THEN neighbour END,
        minor_uses, major_uses
    FROM neighbour_evidence
    WHERE neighbour IS NOT NULL
    UNION ALL
    SELECT lang, pair_id, left_context, right_context, minor_uses, major_uses FROM context_evidence
),
summed AS (
    SELECT
        contexts.*,
        round(pair.score + before.score + after.score + coalesce(together.score, 0), 6) AS score,
        pair.veto AS pair_veto,
        before.veto AS left_veto,
        after.veto AS right_veto
    FROM contexts
    JOIN (FROM parts WHERE part = 'pair') AS pair USING (lang, pair_id)
    -- Every context has both sides. Outer joins keep the planner from joining the two to each other first.
    LEFT JOIN (FROM parts WHERE part = 'left') AS before
        ON before.lang = contexts.lang AND before.pair_id = contexts.pair_id
        AND before.left_context IS NOT DISTINCT FROM contexts.left_context
    LEFT JOIN (FROM parts WHERE part = 'right') AS after
        ON after.lang = contexts.lang AND after.pair_id = contexts.pair_id
        AND after.right_context IS NOT DISTINCT FROM contexts.right_context
    LEFT JOIN (FROM parts WHERE part = 'both') AS together
        ON together.lang = contexts.lang AND together.pair_id = contexts.pair_id
        AND together.left_context = contexts.left_context AND together.right_context = contexts.right_context
)
SELECT
    lang, pair_id, minor, major, left_context, right_context, summed.minor_uses, summed.major_uses, score,
    pair_veto, left_veto, right_veto,
    CASE WHEN coalesce(pair_veto, left_veto, right_veto) IS NULL THEN 1 / (1 + exp(-score)) ELSE 0 END AS confidence
FROM summed
JOIN wording_pairs USING (lang, pair_id);
