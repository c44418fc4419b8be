-- One row scores one part of a possible rule: its features, each times its weight.
-- @score The part's share of the log-odds that a rewrite is safe.
-- @veto A reason that refuses it anyway, or NULL.
CREATE VIEW part_scores AS
SELECT lang, pair_id, part, left_context, right_context, coalesce(max(score), 0) AS score, min(veto) AS veto
FROM (
    SELECT lang, pair_id, part, left_context, right_context, score, NULL AS veto FROM scores WHERE task = 'rules'
    UNION ALL
    SELECT lang, pair_id, part, left_context, right_context, NULL, veto FROM vetoes WHERE pair_id IS NOT NULL
    UNION ALL
    -- A neighbour whose features are all 0 has a score too.
    SELECT
        lang, pair_id, side, CASE side WHEN 'left' THEN neighbour END, CASE side WHEN 'right' THEN neighbour END,
        NULL, NULL
    FROM neighbour_evidence
)
GROUP BY lang, pair_id, part, left_context, right_context;
