-- One row is a wording in a cluster of the adaptive method. A cluster has one standard, and every other member has
-- confident rules to that very wording: crazy = mad and mad = angry never give crazy = angry.
-- @cluster_id Number of the cluster within its language.
-- @wording A member, as words separated by spaces.
-- @standard The member to which the others are rewritten.
-- Parameters: lang
CREATE TABLE wording_clusters AS
WITH rule_links AS MATERIALIZED (
    SELECT minor, major, row_number() OVER (ORDER BY covered DESC, standard_uses DESC, best_score DESC, minor, major)
        AS link_rank
    FROM (
        -- Rules that name a right word alone may overlap the others, so the two kinds are not added up.
        SELECT
            minor,
            major,
            greatest(
                sum(minor_uses) FILTER (left_context IS NULL),
                sum(minor_uses) FILTER (right_context IS NULL),
                sum(minor_uses) FILTER (left_context IS NOT NULL AND right_context IS NOT NULL)
            ) AS covered,
            max(major_uses) AS standard_uses,
            max(score) AS best_score
        FROM confident_rules
        ANTI JOIN (FROM directed_pairs WHERE is_expansion) USING (pair_id)
        GROUP BY ALL
    )
),
-- A link also conflicts with one that rewrites a part of its standard.
rule_conflicts AS MATERIALIZED (
    FROM star_conflicts_of('rule_links')
    UNION
    SELECT greatest(whole.link_rank, part.link_rank), least(whole.link_rank, part.link_rank)
    FROM (FROM rule_links WHERE contains(major, ' ')) AS whole
    JOIN rule_links AS part ON contains(' ' || whole.major || ' ', ' ' || part.minor || ' ')
    WHERE whole.link_rank <> part.link_rank
)
SELECT getvariable('lang') AS lang, dense_rank() OVER (ORDER BY standard) AS cluster_id, wording, standard
FROM (
    SELECT DISTINCT unnest([minor, major]) AS wording, major AS standard
    FROM rule_links JOIN select_links('rule_links', 'rule_conflicts') USING (link_rank)
);
