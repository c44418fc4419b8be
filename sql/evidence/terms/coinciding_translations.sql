-- One row is a unit of a checked locale with the translation of another source, where each source has a term that the
-- other lacks. Of the two units, it is the one that has fewer of its terms' usual translations.
-- Parameters: checked_langs
CREATE TEMP TABLE coinciding_translations AS
WITH described AS MATERIALIZED (
    SELECT unit_id, lang, unit_index, message_id, letters, term_ids, coalesce(usual_share, 0) AS usual_share
    FROM unit_wordings
    JOIN (SELECT source_id, list(term_id) AS term_ids FROM source_terms GROUP BY ALL) USING (source_id)
    LEFT JOIN (
        SELECT unit_id, min(if(has_usual, usual_count / use_count, 0)) AS usual_share
        FROM term_uses JOIN usual_translations USING (lang, term_id) GROUP BY ALL
    ) USING (unit_id)
    WHERE list_contains(getvariable('checked_langs'), lang)
)
SELECT
    lang, unit_index, message_id,
    first(unit_index) OVER by_preference AS other_unit_index,
    first(message_id) OVER by_preference AS other_message_id
FROM described
WINDOW by_preference AS (PARTITION BY lang, letters ORDER BY usual_share DESC, unit_id)
QUALIFY NOT list_has_all(term_ids, first(term_ids) OVER by_preference)
    AND NOT list_has_all(first(term_ids) OVER by_preference, term_ids);
