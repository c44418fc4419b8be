-- One row is two of `links` (link_rank, minor, major) that give one wording two standards, or of which one rewrites the
-- standard of the other. Without them every cluster is a star, so that no chain joins two senses.
CREATE TEMP MACRO star_conflicts_of(links) AS TABLE
SELECT DISTINCT greatest(one, other) AS link_rank, least(one, other) AS stronger_rank
FROM (SELECT minor AS wording, link_rank AS one FROM query_table(links))
JOIN (SELECT unnest([minor, major]) AS wording, link_rank AS other FROM query_table(links)) USING (wording)
WHERE one <> other;
