-- One row is a source term in a locale that the report embeds, with up to 12 of its translations, the usual one first.
-- The locales share a limit of 6,000 terms equally. Terms with findings come first, then other terms that vary, and
-- then the 20 most frequent terms that have one translation.
CREATE TEMP VIEW reported_terms AS
WITH term_totals AS (
    SELECT
        lang,
        source_lang,
        source_term,
        max(term_message_count) AS term_message_count,
        sum(finding_count)::BIGINT AS finding_count,
        count(*) > 1 OR sum(finding_count) > 0 AS is_varying
    FROM terms
    GROUP BY lang, source_lang, source_term
),
ranked_terms AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY lang ORDER BY finding_count DESC, is_varying DESC, term_message_count DESC, source_term
        ) AS term_rank
    FROM term_totals
    QUALIFY term_rank <= least(
        6000 // count(DISTINCT lang) OVER (), 20 + count(*) FILTER (is_varying) OVER (PARTITION BY lang)
    )
)
SELECT
    ranked_terms.*,
    list(
        struct_pack(translation, message_count, finding_count := terms.finding_count, is_usual := is_usual::INTEGER)
        ORDER BY is_usual DESC, terms.finding_count > 0 DESC, message_count DESC, translation
    )[:12] AS translations
FROM ranked_terms
JOIN terms USING (lang, source_lang, source_term)
GROUP BY ALL;
