-- One row is an expression in a cluster of the paper method: all that chains of co-occurring pairs connect.
-- @cluster_id Number of the cluster within its language.
-- @expression Its words, contexts included.
-- @variant Its words between the contexts.
-- @frequency Number of loaded pairs in which it occurs.
-- @is_major Whether it is the most frequent of its cluster. A tie goes to the one that sorts first.
-- Parameters: lang
CREATE TABLE clusters AS
WITH RECURSIVE ranked AS (
    SELECT *, row_number() OVER (ORDER BY frequency DESC, expression) AS place
    FROM (SELECT DISTINCT expression, left_context, variant, right_context, frequency FROM expression_links)
),
-- Each expression takes the best place that a neighbour knows of, until none improves.
reached (expression, best) USING KEY (expression) AS (
    SELECT expression, place FROM ranked
    UNION ALL
    SELECT link.neighbour, min(improved.best)
    FROM reached AS improved
    JOIN expression_links AS link ON link.expression = improved.expression
    JOIN recurring.reached AS known ON known.expression = link.neighbour
    WHERE improved.best < known.best
    GROUP BY link.neighbour
)
SELECT
    getvariable('lang') AS lang,
    dense_rank() OVER (ORDER BY best) AS cluster_id,
    expression,
    left_context,
    variant,
    right_context,
    frequency,
    place = best AS is_major
FROM ranked
JOIN reached USING (expression);
