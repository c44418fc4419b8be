-- One row is a translation as its set of stems, and as its letters. Case, punctuation and inflection do not change the first.
CREATE TEMP TABLE unit_wordings AS
SELECT unit_id, lang, unit_index, message_id, source_id, context, plural, stems,
    hash(regexp_replace(lower(text), '[\pP\pZ]', '', 'g')) AS letters
FROM project_units
JOIN (SELECT unit_id, sum(hash(stem_id)) AS stems FROM target_tokens WHERE NOT is_function_word GROUP BY ALL) USING (unit_id)
QUALIFY row_number() OVER (PARTITION BY lang, message_id ORDER BY unit_id) = 1;
