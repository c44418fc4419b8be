-- One row is a word after an ambiguous clitic, and the share of its uses that follow the clitic's other full forms.
-- "Gone" mostly follows "has", so it does not show that "he's gone" is "he is gone".
-- "A" follows "has" too, but that "has" is never contracted. So for a closed word, only minimal pairs count.
-- Parameters: lang
CREATE TEMP TABLE clitic_readings AS
WITH readings AS MATERIALIZED (
    SELECT pair_id, pair_key, major_phrase_id, split_part(minor, ' ', -1) AS clitic, split_part(major, ' ', -1) AS reading
    FROM directed_pairs
    WHERE ends_ambiguously AND is_expansion
),
closed_words AS (SELECT word FROM word_classes WHERE lang = getvariable('lang')),
followers AS (
    SELECT clitic, reading, right_context, count(*) AS uses
    FROM (SELECT DISTINCT major_phrase_id AS phrase_id, clitic, reading FROM readings)
    JOIN occurrences USING (phrase_id)
    WHERE right_context NOT IN (FROM closed_words)
    GROUP BY ALL
    UNION ALL
    SELECT clitic, reading, right_context, count(DISTINCT (pair_id, sentence_hash))
    FROM readings
    JOIN minimal_pairs USING (pair_key)
    WHERE agrees AND right_context IN (FROM closed_words)
    GROUP BY ALL
)
SELECT
    pair_id,
    'right' AS side,
    right_context AS neighbour,
    coalesce(sum(uses) FILTER (followers.reading = readings.reading), 0)::BIGINT AS reading_uses,
    coalesce(sum(uses) FILTER (followers.reading <> readings.reading), 0)::BIGINT AS other_reading_uses
FROM readings
JOIN followers USING (clitic)
GROUP BY pair_id, right_context;
