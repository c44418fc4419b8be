-- One row is a unit with the translation of another source, where all other locales keep the two apart.
CREATE TEMP TABLE reused_translations AS
SELECT pairs.*, locale_count, round((distinct_count + 1) / (locale_count + 2), 2) AS confidence
FROM coinciding_translations AS pairs
JOIN distinctions_of('coinciding_translations') USING (lang, message_id, other_message_id)
WHERE distinct_count = locale_count;
