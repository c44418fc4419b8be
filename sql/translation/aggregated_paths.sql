-- One row is a pair that is not in the phrase table, with the scores of all paths to it as means weighted by Para:
--   p(t|s') = sum of p(t|s) Para(s' => s) / sum of Para(s' => s), and likewise backward and on the target side.
-- Each source keeps its likeliest pairs. One that both sides reach is taken from the side that makes it likelier.
-- Parameters: table_limit
CREATE TEMP TABLE aggregated_paths AS
WITH pairs AS (
    SELECT
        side,
        source,
        target,
        weighted_avg(p_source_given_target, backward_para) AS p_source_given_target,
        weighted_avg(lex_source_given_target, backward_para) AS lex_source_given_target,
        weighted_avg(p_target_given_source, forward_para) AS p_target_given_source,
        weighted_avg(lex_target_given_source, forward_para) AS lex_target_given_source,
        weighted_avg(previous_monotone, forward_para) AS previous_monotone,
        weighted_avg(previous_swap, forward_para) AS previous_swap,
        weighted_avg(next_monotone, forward_para) AS next_monotone,
        weighted_avg(next_swap, forward_para) AS next_swap,
        bool_or(collection = 'seed') AS from_seed,
        bool_or(collection = 'harvested') AS from_harvested,
        bool_or(collection = 'variant') AS from_variant,
        bool_or(collection = 'compound') AS from_compound,
        bool_or(collection IN ('substituted', 'reordered')) AS from_edit,
        bool_and(collection = 'reordered') AS is_reordered,
        1 - product(1 - least(forward_para::DOUBLE, 1)) AS forward_score,
        1 - product(1 - least(backward_para::DOUBLE, 1)) AS backward_score,
        count(*) AS path_count
    FROM paths
    GROUP BY ALL
),
new_pairs AS (
    -- Rounded, since sums depend on their order in the last digits.
    SELECT *, (p_target_given_source * lex_target_given_source ** 0.1 * forward_score)::FLOAT AS likeliness
    FROM pairs ANTI JOIN original_pairs USING (source, target)
    QUALIFY row_number() OVER (PARTITION BY source, target ORDER BY likeliness DESC, side) = 1
)
SELECT * EXCLUDE (likeliness), if(side = 'source', source, target) AS new_phrase
FROM new_pairs
QUALIFY row_number() OVER (PARTITION BY source, side ORDER BY likeliness DESC, target) <= getvariable('table_limit');
