-- One row is a rule of the report (reported_rules), with its spot on the chart of reach against confidence.
-- Close rules share a spot, so the chart has a few thousand marks at most. A rule that reaches nothing has none.
-- Its risk is its reach times its doubt. It is risky, and to be reviewed first, where its reach is in the top quarter
-- and its confidence in the lower half.
CREATE TEMP TABLE placed_rules AS
WITH span AS (
    SELECT
        min(confidence) AS lowest,
        greatest(max(confidence) - lowest, 0.01) AS width,
        median(confidence) AS usual_confidence,
        quantile_cont(minor_frequency, 0.75) AS wide_reach
    FROM reported_rules
)
SELECT
    reported_rules.*,
    round(minor_frequency * (1 - confidence), 3) AS risk,
    risk > 0 AND minor_frequency >= wide_reach AND confidence <= usual_confidence AS is_risky,
    CASE
        WHEN minor_frequency > 0 THEN 100 * round(10 * log10(minor_frequency))
            + round(50 * (confidence - lowest) / width)
    END::INTEGER AS spot
FROM reported_rules, span;
