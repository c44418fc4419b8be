-- One row is a term of a message in a reference locale, with how often this message and all have its usual translation.
-- Parameters: reference_langs
CREATE TEMP TABLE reference_uses AS
SELECT lang, message_id, term, avg(has_usual::INTEGER) AS has_usual, any_value(usual_count / use_count) AS usual_share
FROM term_uses JOIN usual_translations USING (lang, term_id) JOIN locale_terms USING (lang, term_id)
WHERE list_contains(getvariable('reference_langs'), lang) AND use_count >= 3
GROUP BY ALL;
