-- The rows of `pairs` (unit_id, term_id, stem_id, score) whose term and stem are each other's best partner in their unit.
CREATE TEMP MACRO mutual_best_of(pairs) AS TABLE
SELECT unit_id, term_id, stem_id
FROM (SELECT unit_id, term_id, max((score::BIGINT << 24) + stem_id) % (1 << 24)
    AS stem_id FROM query_table(pairs) GROUP BY ALL)
JOIN (SELECT unit_id, stem_id, max((score::BIGINT << 24) + term_id) % (1 << 24)
    AS term_id FROM query_table(pairs) GROUP BY ALL)
    USING (unit_id, term_id, stem_id);
