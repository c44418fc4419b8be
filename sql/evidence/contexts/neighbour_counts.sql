-- One row is a word beside a pair's minor wording, with the uses of both wordings there.
-- One word of context can hide two constructions: "I like that" may become "I like it", and "act like that" may not.
-- So the next word out is counted too. It is a mismatch where the major wording should be there 3 times, and never is.
CREATE TEMP TABLE neighbour_counts AS
WITH totals AS MATERIALIZED (
    SELECT phrase_id, side, neighbour, sum(uses)::BIGINT AS uses, sum(questions)::BIGINT AS questions
    FROM phrase_neighbours
    GROUP BY ALL
),
near AS MATERIALIZED (
    SELECT
        pair_id,
        minor_phrase_id,
        major_phrase_id,
        own.side,
        own.neighbour,
        -- Each "half of" is a "half" too, which must not vouch for it.
        CASE own.side WHEN 'left' THEN starts_with(minor, major || ' ') ELSE ends_with(minor, ' ' || major) END::INTEGER
            AS nested,
        own.uses AS minor_uses,
        greatest(0, coalesce(other.uses, 0) - nested * own.uses) AS major_uses,
        own.questions AS minor_questions,
        greatest(0, coalesce(other.questions, 0) - nested * own.questions) AS major_questions
    FROM (SELECT pair_id, minor_phrase_id, major_phrase_id, minor, major FROM directed_pairs)
    JOIN totals AS own ON own.phrase_id = minor_phrase_id
    LEFT JOIN totals AS other ON other.phrase_id = major_phrase_id AND other.side = own.side
        AND other.neighbour = own.neighbour
),
far AS (
    SELECT
        pair_id,
        near.side,
        near.neighbour,
        own.far_neighbour,
        own.uses,
        coalesce(other.uses, 0) - nested * own.uses <= 0 AS is_unseen,
        own.uses * least(1, major_uses / minor_uses) AS expected
    FROM near
    JOIN phrase_neighbours AS own
        ON own.phrase_id = minor_phrase_id AND own.side = near.side AND own.neighbour = near.neighbour
    LEFT JOIN phrase_neighbours AS other
        ON other.phrase_id = major_phrase_id AND other.side = own.side AND other.neighbour = own.neighbour
        AND other.far_neighbour = own.far_neighbour
    WHERE major_uses > 0 AND own.far_neighbour <> ''
),
beyond AS (
    SELECT
        pair_id,
        side,
        neighbour,
        sum(uses)::BIGINT AS far_unseen_uses,
        list_sort(list(far_neighbour) FILTER (expected >= 3)) AS far_mismatches
    FROM far
    WHERE is_unseen
    GROUP BY ALL
)
SELECT
    near.* EXCLUDE (minor_phrase_id, major_phrase_id, nested),
    coalesce(far_unseen_uses, 0) AS far_unseen_uses,
    coalesce(far_mismatches, []) AS far_mismatches
FROM near
LEFT JOIN beyond USING (pair_id, side, neighbour);
