-- One row is a row of context_scores in the language that is being mined. Its margin is the score that it has to spare.
-- Parameters: lang, min_confidence
CREATE TEMP TABLE scored_contexts AS
SELECT
    * EXCLUDE (lang),
    coalesce(pair_veto, left_veto, right_veto) IS NULL AND confidence >= getvariable('min_confidence') AS is_confident,
    score - ln(getvariable('min_confidence') + 1e-9) + ln(1 + 1e-9 - getvariable('min_confidence')) AS margin
FROM context_scores
WHERE lang = getvariable('lang');
