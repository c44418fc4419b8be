-- One row counts a pair's evidence between one left and one right word, where the minor wording occurs.
CREATE TEMP TABLE context_counts AS
WITH uses AS MATERIALIZED (
    SELECT phrase_id, left_context, right_context, count(*) AS uses FROM rule_occurrences GROUP BY ALL
),
agreement AS (
    SELECT pair_id, left_context, right_context, count(*) AS minimal_pairs, sum(share) AS agreeing_pairs
    FROM (
        SELECT pair_id, left_context, right_context, avg(agrees::INTEGER)::DECIMAL(4, 3) AS share
        FROM minimal_pairs JOIN directed_pairs USING (pair_key)
        GROUP BY pair_id, sentence_hash, left_context, right_context
    )
    GROUP BY ALL
),
translated AS (
    SELECT pair_id, left_context, right_context, count(*) AS translated_uses, sum(share) AS supported_uses
    FROM (
        SELECT pair_id, wording_id, sentence_id, (sum(translation_support) / count(*))::DECIMAL(4, 3) AS share
        FROM translated_uses
        GROUP BY ALL
    )
    JOIN rule_occurrences USING (wording_id, sentence_id)
    GROUP BY ALL
)
SELECT
    pair_id,
    left_context,
    right_context,
    minor.uses AS minor_uses,
    coalesce(major.uses, 0) AS major_uses,
    coalesce(minimal_pairs, 0) AS minimal_pairs,
    coalesce(agreeing_pairs, 0) AS agreeing_pairs,
    coalesce(translated_uses, 0) AS translated_uses,
    coalesce(supported_uses, 0) AS supported_uses
FROM directed_pairs
JOIN uses AS minor ON minor.phrase_id = minor_phrase_id
LEFT JOIN (SELECT * RENAME (phrase_id AS major_phrase_id) FROM uses) AS major
    USING (major_phrase_id, left_context, right_context)
LEFT JOIN agreement USING (pair_id, left_context, right_context)
LEFT JOIN translated USING (pair_id, left_context, right_context);
