-- One row is a wording in a family. Every member is linked to a spelling of the standard, or is another spelling of a
-- member, so a family cannot chain from one sense to the next.
CREATE TEMP TABLE family_members AS
WITH ranked AS MATERIALIZED (
    SELECT wording_id, uses, letters, row_number() OVER (ORDER BY uses DESC, wording) AS frequency_rank,
        respelling_confidence
    FROM wordings
    JOIN (
        SELECT wording_id, max(confidence) FILTER (is_respelling) AS respelling_confidence FROM variant_links GROUP BY ALL
    ) USING (wording_id)
),
-- The commonest spelling stands for all. It is named by its rank.
spellings AS MATERIALIZED (
    SELECT
        wording_id, uses, frequency_rank,
        min(frequency_rank) OVER (PARTITION BY letters, if(respelling_confidence IS NULL, wording_id, 0)) AS node,
        if(node = frequency_rank, 1, respelling_confidence) AS spelling_confidence
    FROM ranked
),
-- Commoner wordings are placed first. Each joins the commonest standard with a sure link, or else the surest.
family_links AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY minor, if(confidence >= 0.75, major, NULL), confidence DESC, major) AS link_rank
    FROM (
        SELECT own.node AS minor, other.node AS major, max(confidence) AS confidence
        FROM variant_links AS link
        JOIN spellings AS own USING (wording_id)
        JOIN spellings AS other ON other.wording_id = other_id AND other.node < own.node
        GROUP BY ALL
    )
),
family_conflicts AS MATERIALIZED (FROM star_conflicts_of('family_links')),
members AS MATERIALIZED (
    SELECT
        wording_id, uses, coalesce(major, node) AS standard_rank, frequency_rank = standard_rank AS is_standard,
        least(confidence, spelling_confidence) AS member_confidence
    FROM spellings
    LEFT JOIN (FROM family_links JOIN select_links('family_links', 'family_conflicts') USING (link_rank)) ON minor = node
),
families AS (
    SELECT
        standard_rank,
        row_number() OVER (
            ORDER BY round(weighted_avg(member_confidence, uses) ** 4 * sqrt(sum(uses)), 6) DESC, standard_rank
        ) AS family
    FROM members
    WHERE NOT is_standard
    GROUP BY standard_rank
)
SELECT family, wording_id, is_standard, member_confidence AS confidence FROM members JOIN families USING (standard_rank);
