-- One row is what the minimal pairs say of a key pair: everywhere, after one word, or before one. `support` counts those
-- that share a translation, and `weight` is their agreement in units of the baseline. A context needs two, and a wording
-- that is a whole sentence shows only that two words have some sense in common.
CREATE TEMP TABLE key_evidence AS
WITH counted AS MATERIALIZED (
    SELECT
        pair_id, left_context, right_context, coalesce(left_context, right_context) IS NOT NULL AS has_context,
        count(*) AS minimal_pair_count, count_if(agreement > 0)::BIGINT AS support,
        sum(agreement) / any_value(baseline) AS weight,
        coalesce(sum(agreement) FILTER (pair.left_context <> '<s>' OR pair.right_context <> '</s>'), 0)
            AS inner_agreement,
        list_sort(list_distinct(flatten(list(pivots) FILTER (agreement > 0)))) AS pivots
    FROM key_minimal_pairs AS pair CROSS JOIN baseline_agreement
    GROUP BY GROUPING SETS ((pair_id), (pair_id, left_context), (pair_id, right_context))
),
-- Contexts in which the pair mostly fails show that it has several senses.
overall AS (
    SELECT
        pair_id, any_value(least(1.2, (weight + 0.35) / (minimal_pair_count + 1))) FILTER (NOT has_context)
            AS pair_agreement,
        coalesce(sum(minimal_pair_count) FILTER (has_context AND (weight + 3) / (minimal_pair_count + 4) < 0.4), 0)
            / sum(minimal_pair_count) FILTER (has_context) AS failing_share
    FROM counted GROUP BY pair_id
),
kept AS MATERIALIZED (
    FROM counted JOIN overall USING (pair_id) JOIN key_pairs USING (pair_id)
    WHERE inner_agreement > 0 AND support > has_context::INTEGER
),
neighbours AS MATERIALIZED (
    SELECT phrase_id, left_context, right_context, count(*) AS uses
    FROM key_occurrences
    WHERE phrase_id IN (SELECT unnest([minor_id, major_id]) FROM kept WHERE has_context)
    GROUP BY GROUPING SETS ((phrase_id, left_context), (phrase_id, right_context))
),
located AS MATERIALIZED (
    SELECT
        (row_number() OVER (ORDER BY pair_id, kept.left_context, kept.right_context))::INTEGER AS link_id,
        kept.* REPLACE (coalesce(own.uses, minor_uses) AS minor_uses, coalesce(others.uses, major_uses) AS major_uses)
    FROM kept
    LEFT JOIN neighbours AS own ON own.phrase_id = minor_id
        AND own.left_context IS NOT DISTINCT FROM kept.left_context
            AND own.right_context IS NOT DISTINCT FROM kept.right_context
    LEFT JOIN neighbours AS others ON others.phrase_id = major_id
        AND others.left_context IS NOT DISTINCT FROM kept.left_context
            AND others.right_context IS NOT DISTINCT FROM kept.right_context
),
shares AS MATERIALIZED (
    SELECT *, least(support, weight) / sqrt(minor_uses * if(major = '', minor_uses, major_uses)) AS use_share FROM located
),
-- A minimal pair counts for only one of its two neighbours: those of "you need to" and "you have to" speak for "to".
credits AS (
    SELECT link_id, count(*) AS credit
    FROM (
        SELECT link_id
        FROM (
            SELECT *, unnest([left_context, NULL]) AS own_left, unnest([NULL, right_context]) AS own_right
            FROM key_minimal_pairs WHERE agreement > 0
        ) AS pair
        JOIN shares ON shares.pair_id = pair.pair_id
            AND shares.left_context IS NOT DISTINCT FROM own_left AND shares.right_context IS NOT DISTINCT FROM own_right
        QUALIFY row_number() OVER (
            PARTITION BY pair.pair_id, sentence_hash, other_hash ORDER BY round(use_share * support, 6) DESC, link_id
        ) = 1
    )
    GROUP BY ALL
)
SELECT * EXCLUDE (credit) FROM shares LEFT JOIN credits USING (link_id)
WHERE NOT has_context OR 4 * credit >= support;
