-- One row is a key rule as mining left it, before a person's decisions. Its columns are those of key_rules.
-- Parameters: lang
CREATE TABLE mined_key_rules AS
WITH rewritten AS MATERIALIZED (
    SELECT *, if(link_id IN (SELECT link_id FROM primary_key_rules), minor, apply_primary_rules(minor)) AS one,
        apply_primary_rules(major) AS another
    FROM selected_key_links
),
rewritten_phrases AS (SELECT unnest([one, another]) AS phrase FROM rewritten),
ranks AS MATERIALIZED (FROM key_ranks_of('rewritten_phrases')),
-- Each leads straight to the end of its chain.
resolved AS MATERIALIZED (
    SELECT rewritten.* REPLACE (one AS minor, another AS major)
    FROM rewritten JOIN ranks AS a ON a.phrase = one JOIN ranks AS b ON b.phrase = another
    WHERE a.rank > b.rank
),
-- Rewriting by the primary rules can turn a valid pair into a constraint violation, so the final pairs are checked again:
-- with kids => children, "any kids" => "offspring" may become "any children" => "children".
resolved_pairs AS MATERIALIZED (SELECT minor AS wording, major AS other FROM resolved),
kept AS MATERIALIZED (
    FROM resolved
    ANTI JOIN key_violations_of('resolved_pairs') AS violation
        ON violation.wording = minor AND violation.other = major AND NOT is_overridable
),
-- A rule must still find its context once that has been rewritten.
standards AS MATERIALIZED (
    SELECT word, apply_primary_rules(word) AS standard
    FROM (SELECT DISTINCT coalesce(left_context, right_context) AS word FROM kept)
    WHERE word NOT IN ('<s>', '</s>')
),
with_copies AS (
    SELECT *, false AS is_copy FROM kept
    UNION ALL
    SELECT
        kept.* REPLACE (
            if(left_context IS NULL, NULL, standard) AS left_context,
            if(right_context IS NULL, NULL, standard) AS right_context
        ),
        true
    FROM kept
    JOIN standards ON word = coalesce(left_context, right_context)
    WHERE standard NOT IN (word, '') AND NOT contains(standard, ' ')
)
SELECT
    getvariable('lang') AS lang,
    sha256(json_array('key', lang, left_context, minor, major, right_context)::VARCHAR)[:12] AS rule_id,
    left_context,
    minor,
    major,
    right_context,
    support::BIGINT AS support,
    minor_uses::BIGINT AS minor_frequency,
    major_uses::BIGINT AS major_frequency,
    confidence::DOUBLE AS confidence,
    pivots,
    'adaptive' AS method
FROM with_copies
QUALIFY row_number() OVER (
    PARTITION BY left_context, minor, right_context ORDER BY is_copy, support DESC, confidence DESC, major, minor_uses
) = 1;
