-- One row is an n-gram with its Kneser-Ney count: its frequency where it is as long as it can be, and otherwise the
-- number of different words before it. `packed` holds its word ids, 21 bits each, the last word lowest.
-- Parameters: lm_order
CREATE TEMP TABLE lm_counts AS
WITH histories AS (
    SELECT
        least(position, getvariable('lm_order'))::UTINYINT AS n,
        (word_id::UHUGEINT
            | ((lag(word_id, 1, 0) OVER sentence)::UHUGEINT << 21)
            | ((lag(word_id, 2, 0) OVER sentence)::UHUGEINT << 42)
            | ((lag(word_id, 3, 0) OVER sentence)::UHUGEINT << 63)
            | ((lag(word_id, 4, 0) OVER sentence)::UHUGEINT << 84)
            | ((lag(word_id, 5, 0) OVER sentence)::UHUGEINT << 105)) AS packed
    FROM lm_tokens JOIN lm_vocabulary USING (word)
    WINDOW sentence AS (PARTITION BY sentence_no ORDER BY position)
),
masks AS (
    SELECT range::UTINYINT AS n, (1::UHUGEINT << (21 * range)::UHUGEINT) - 1::UHUGEINT AS mask
    FROM range(1, 7)
),
longest AS MATERIALIZED (
    SELECT n, packed & mask AS packed, count(*) AS count
    FROM histories JOIN masks USING (n)
    WHERE n > 1
    GROUP BY ALL
),
extended AS (
    SELECT DISTINCT masks.n, packed & mask AS packed
    FROM longest JOIN masks ON masks.n BETWEEN 2 AND longest.n
)
FROM longest
UNION ALL
SELECT masks.n, packed & mask, count(*) FROM extended JOIN masks ON masks.n = extended.n - 1 GROUP BY ALL
UNION ALL
SELECT 1::UTINYINT, word_id::UHUGEINT, 0 FROM lm_vocabulary WHERE word IN ('<unk>', '<s>');
