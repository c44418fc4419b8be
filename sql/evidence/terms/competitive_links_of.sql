-- Competitive linking (Melamed 2000) of the rows of `scored`: the mutual best pairs of each unit are linked, and then
-- those of what is left, in three rounds.
CREATE TEMP MACRO competitive_links_of(scored) AS TABLE
WITH first_round AS MATERIALIZED (FROM mutual_best_of(scored)),
after_first AS MATERIALIZED (
    FROM query_table(scored) ANTI JOIN first_round USING (unit_id, term_id) ANTI JOIN first_round
        AS other USING (unit_id, stem_id)
),
second_round AS MATERIALIZED (FROM mutual_best_of('after_first')),
after_second AS MATERIALIZED (
    FROM after_first ANTI JOIN second_round USING (unit_id, term_id) ANTI JOIN second_round AS other USING (unit_id,
        stem_id)
)
SELECT *, 1 AS link_round FROM first_round
UNION ALL SELECT *, 2 FROM second_round
UNION ALL SELECT *, 3 FROM mutual_best_of('after_second');
