-- One row is a stored sentence that has one of the wanted keys, with one of its translations into the wanted language.
-- Parameters: lang, source_langs, target_lang, target_langs, wanted_keys
CREATE TEMP VIEW stored_translations AS
WITH wanted AS MATERIALIZED (
    SELECT key, md5_number_lower(key) AS key_hash
    FROM (SELECT unnest(from_json(getvariable('wanted_keys'), '["VARCHAR"]')) AS key)
),
with_target AS MATERIALIZED (
    SELECT corpus_id, name FROM corpora WHERE list_has_any(langs, string_split(getvariable('target_langs'), ' '))
),
places AS MATERIALIZED (
    SELECT DISTINCT key, corpus_id, row_no
    FROM sentence_keys
    JOIN wanted USING (key_hash)
    WHERE lang = getvariable('lang') AND corpus_id IN (SELECT corpus_id FROM with_target)
),
sides AS MATERIALIZED (SELECT key, corpus_id, row_no, lang, text FROM segments JOIN places USING (corpus_id, row_no))
SELECT
    own.key,
    own.text AS source,
    other.text AS translation,
    list(DISTINCT name ORDER BY name) AS corpora,
    count(*) AS uses,
    bool_or(other.lang = getvariable('target_lang')) AS is_requested_locale
FROM sides AS own
JOIN sides AS other USING (key, corpus_id, row_no)
JOIN with_target USING (corpus_id)
WHERE own.lang <> other.lang
    AND list_contains(string_split(getvariable('source_langs'), ' '), own.lang)
    AND list_contains(string_split(getvariable('target_langs'), ' '), other.lang)
GROUP BY key, own.text, other.text;
