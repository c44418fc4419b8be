-- One row is a row of feature_values for a possible key rule.
-- Parameters: lang
CREATE TEMP VIEW key_features AS
WITH comparisons AS (
    SELECT
        unnest([wording, other]) AS minor, unnest([other, wording]) AS major, translation_cosine AS cosine,
            low_cosine AS low,
        pivots_compared, is_respelling
    FROM wording_comparisons
    WHERE support > 0
),
joined AS (
    SELECT *, string_split(minor, ' ') AS minor_words, string_split(major, ' ') AS major_words
    FROM key_evidence
    LEFT JOIN comparisons USING (minor, major)
    CROSS JOIN (SELECT coalesce(list(word), []) AS listed_words FROM function_words)
),
described AS (
    SELECT
        link_id AS pair_id,
        1::DOUBLE AS intercept,
        (major = '')::DOUBLE AS deletion,
        has_context::DOUBLE AS context,
        deletion * context AS deletion_in_context,
        (left_context IS NOT DISTINCT FROM '<s>' OR right_context IS NOT DISTINCT FROM '</s>')::DOUBLE AS edge_context,
        ln(support) AS minimal_pair_support,
        (support = 1)::DOUBLE AS single_minimal_pair,
        least(1.2, (weight + 0.35) / (minimal_pair_count + 1)) AS agreement,
        pair_agreement AS overall_agreement,
        (inner_agreement / support)::DOUBLE AS agreement_strength,
        failing_share * (1 - context) AS failing_contexts,
        ln(len(pivots)) AS agreeing_pivots,
        is_suspected::DOUBLE AS suspected_violation,
        (list_has_all(listed_words, minor_words) AND (major = '' OR list_has_all(listed_words, major_words)))::DOUBLE
            AS only_function_words,
        (len(minor_words) + len(major_words) - 2)::DOUBLE AS extra_words,
        (is_respelling IS TRUE OR replace(minor, ' ', '') = replace(major, ' ', ''))::DOUBLE AS respelling,
        (coalesce(pivots_compared, 0) > 0)::DOUBLE AS compared,
        coalesce(cosine, 0)::DOUBLE AS translation_cosine,
        coalesce(low, 0)::DOUBLE AS low_cosine
    FROM joined
)
SELECT getvariable('lang') AS lang, 'keys' AS task, *
FROM (
    FROM described UNPIVOT (value FOR feature IN (COLUMNS(* EXCLUDE (pair_id)))) WHERE value <> 0
    UNION ALL
    SELECT link_id, name_pair(least(minor, major), greatest(minor, major)), 1 FROM key_evidence
);
