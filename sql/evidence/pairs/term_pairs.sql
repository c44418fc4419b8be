-- One row is two words that a project's terms pair. In a translation they render one source term, and `paranorm check`
-- reports the rarer: the agreement is the share of its messages that are reported. In the source language they are two
-- terms with one usual translation: the agreement is the share of the locales in which that is so.
-- Parameters: lang
CREATE TEMP TABLE term_pairs AS
WITH usual AS MATERIALIZED (
    SELECT *, count(*) OVER (PARTITION BY source_term) AS locale_count FROM terms WHERE is_usual
),
pairs AS (
    SELECT usual.translation AS one, other.translation AS another, other.finding_count AS support,
        other.finding_count / other.message_count AS agreement
    FROM usual JOIN terms AS other USING (lang, source_term)
    WHERE covers(getvariable('lang'), lang) AND other.finding_count > 0
    UNION ALL
    SELECT one.source_term, other.source_term, count(*),
        count(*) / least(one.locale_count, other.locale_count) AS agreement
    FROM usual AS one JOIN usual AS other USING (lang, translation)
    WHERE covers(one.source_lang, getvariable('lang')) AND one.source_term < other.source_term
    GROUP BY one.source_term, other.source_term, one.locale_count, other.locale_count
    HAVING count(*) >= 3 AND agreement >= 0.15
)
SELECT least(one, another) AS wording, greatest(one, another) AS other, sum(support)::BIGINT AS term_support,
    max(agreement) AS term_agreement
FROM pairs
GROUP BY ALL;
