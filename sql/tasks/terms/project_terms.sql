-- One row is a row of `terms`, for the checked locales.
-- Parameters: checked_langs, source_lang
CREATE TEMP VIEW project_terms AS
WITH others AS (
    SELECT uses.lang, term_id, mode(target.part ORDER BY target.part) AS translation, count(*) AS message_count,
        count(confidence) AS finding_count
    FROM term_uses AS uses
    JOIN target_tokens AS target USING (unit_id, stem_id)
    JOIN locale_terms USING (lang, term_id)
    LEFT JOIN inconsistent_terms USING (lang, unit_index, term)
    WHERE NOT has_usual AND NOT is_function_word
    GROUP BY uses.lang, term_id, uses.stem_id
    HAVING message_count > 1 OR finding_count > 0
),
translations AS (
    SELECT lang, term_id, usual_word AS translation, usual_count::BIGINT AS message_count, 0 AS finding_count,
        true AS is_usual
    FROM usual_translations
    UNION ALL
    SELECT *, false FROM others
)
SELECT
    lang, getvariable('source_lang') AS source_lang, source_term, translation, message_count,
    use_count AS term_message_count, is_usual, finding_count
FROM translations
JOIN usual_translations USING (lang, term_id)
JOIN locale_terms USING (lang, term_id)
WHERE usual_count > 1 AND list_contains(getvariable('checked_langs'), lang)
ORDER BY lang, source_term, is_usual DESC, message_count DESC, translation;
