-- The clustering of every task. One row is a link_rank of `links` that is kept: links are taken strongest first, unless
-- they conflict with one that is kept. `conflicts` has a link_rank and the stronger_rank of one that excludes it.
CREATE TEMP MACRO select_links(links, conflicts) AS TABLE
-- A link is kept once all of its stronger conflicts are dropped, and dropped once one of them is kept.
WITH RECURSIVE decided (link_rank, is_kept) USING KEY (link_rank) AS (
    SELECT link_rank, true FROM query_table(links) ANTI JOIN query_table(conflicts) USING (link_rank)
    UNION ALL
    SELECT pending.link_rank, NOT coalesce(bool_or(known.is_kept), false)
    FROM (FROM query_table(conflicts)) AS pending
    SEMI JOIN (
        SELECT affected.link_rank
        FROM (FROM query_table(conflicts)) AS affected JOIN decided AS latest ON latest.link_rank = stronger_rank
    ) USING (link_rank)
    ANTI JOIN recurring.decided AS done ON done.link_rank = pending.link_rank
    LEFT JOIN recurring.decided AS known ON known.link_rank = stronger_rank
    GROUP BY pending.link_rank
    HAVING count(known.link_rank) = count(*) OR bool_or(known.is_kept)
)
SELECT link_rank FROM decided WHERE is_kept;
