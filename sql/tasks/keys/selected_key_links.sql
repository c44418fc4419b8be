-- One row is a confident link that the clustering keeps. Two links conflict if they give a wording two standards in one
-- context, or if together they join two wordings that violate a constraint or whose minimal pairs disagree, as those of
-- "come back" and "go back" do, though each may be "return".
-- Parameters: lang, min_key_confidence
CREATE TEMP TABLE selected_key_links AS
WITH confident AS MATERIALIZED (
    SELECT key_evidence.*, confidence, coalesce(left_context || ' _', '_ ' || right_context, '') AS context
    FROM key_evidence
    JOIN (SELECT pair_id AS link_id, confidence FROM key_links WHERE lang = getvariable('lang')) USING (link_id)
    WHERE confidence >= getvariable('min_key_confidence') AND link_id IN (FROM representative_key_links)
),
ranked_links AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY has_context, round(least(support, weight) * confidence, 6) DESC, link_id)
        AS link_rank
    FROM confident
),
-- Each link is seen from both of its ends, so that two links can meet at either.
ends AS MATERIALIZED (
    SELECT link_rank, context, major = '' AS is_deletion, unnest([minor, major]) AS near, unnest([major, minor]) AS far,
        unnest([true, false]) AS is_minor
    FROM ranked_links
),
adjacent AS MATERIALIZED (
    SELECT
        own.link_rank, other.link_rank AS stronger_rank, least(own.far, other.far) AS wording,
            greatest(own.far, other.far) AS other,
        -- A wording that has a standard is not led away from it, other than to be dropped in a context.
        own.is_minor AND other.is_minor AND (own.context = other.context OR NOT own.is_deletion OR other.is_deletion)
            AS has_two_standards
    FROM ends AS own JOIN ends AS other ON other.near = own.near AND other.link_rank < own.link_rank
    WHERE own.context = other.context OR (other.context = '' AND own.near <> '')
),
-- Two wordings are compared without the words that they share: very big, very tall.
differences AS MATERIALIZED (
    SELECT wording, other, dp_match('<s> ' || wording || ' </s>', '<s> ' || other || ' </s>', NULL, NULL, 4) AS spans
    FROM (SELECT DISTINCT wording, other FROM adjacent WHERE NOT has_two_standards AND wording <> other)
),
joined_pairs AS MATERIALIZED (
    SELECT
        row_number() OVER () AS pair_id, wording, other,
        if(len(spans) = 1, greatest(spans[1].words_a, spans[1].words_b), other) AS minor,
        if(len(spans) = 1, least(spans[1].words_a, spans[1].words_b), wording) AS major
    FROM differences
),
clashes AS (
    SELECT wording, other FROM key_violations_of('joined_pairs') WHERE NOT is_overridable
    UNION
    SELECT wording, other
    FROM joined_pairs JOIN key_minimal_pairs_of('joined_pairs') USING (pair_id) CROSS JOIN baseline_agreement
    WHERE wording <> ''
    GROUP BY ALL
    HAVING (sum(agreement) / any_value(baseline) + 1) / (count(*) + 2) < 0.2
),
key_conflicts AS MATERIALIZED (
    SELECT DISTINCT link_rank, stronger_rank FROM adjacent
    WHERE has_two_standards OR (wording, other) IN (SELECT (wording, other) FROM clashes)
)
FROM ranked_links JOIN select_links('ranked_links', 'key_conflicts') USING (link_rank);
