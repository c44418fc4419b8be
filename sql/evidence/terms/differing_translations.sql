-- One row is a unit of a checked locale whose source text has another, commoner or earlier translation in the same context.
-- Parameters: checked_langs
CREATE TEMP TABLE differing_translations AS
WITH counted AS (
    SELECT *, count(*) OVER (PARTITION BY lang, source_id, context, plural, stems) AS wording_count,
        count(*) OVER (PARTITION BY lang, source_id, context, plural) AS use_count,
        coalesce(usual_term_count, 0) AS usual_terms
    FROM unit_wordings
    LEFT JOIN (
        SELECT unit_id, count_if(has_usual AND usual_source_count > 1) AS usual_term_count
        FROM term_uses JOIN usual_translations USING (lang, term_id) GROUP BY ALL
    ) USING (unit_id)
    WHERE list_contains(getvariable('checked_langs'), lang)
)
SELECT
    lang, unit_index, message_id, use_count,
    first(unit_index) OVER by_preference AS other_unit_index,
    first(message_id) OVER by_preference AS other_message_id,
    first(wording_count) OVER by_preference AS usual_count
FROM counted
WINDOW by_preference AS (PARTITION BY lang, source_id, context, plural ORDER BY wording_count DESC, usual_terms DESC,
    unit_id)
QUALIFY stems <> first(stems) OVER by_preference AND letters <> first(letters) OVER by_preference;
