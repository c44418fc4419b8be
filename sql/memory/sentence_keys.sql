-- One row is a translated segment under its matching key. paranorm match builds this index when it first needs it.
-- @key_hash md5_number_lower of the key. Rows are stored in its order, so that a lookup reads few of them.
-- Parameters: lang
CREATE TABLE sentence_keys AS
WITH translated AS MATERIALIZED (
    SELECT corpus_id, row_no, text
    FROM segments
    WHERE covers(getvariable('lang'), lang) AND corpus_id IN (SELECT corpus_id FROM corpora WHERE len(langs) > 1)
),
keyed AS MATERIALIZED (
    SELECT text, md5_number_lower(lookup_key(text)) AS key_hash FROM (SELECT DISTINCT text FROM translated)
)
SELECT getvariable('lang') AS lang, key_hash, corpus_id, row_no
FROM translated
JOIN keyed USING (text)
ORDER BY key_hash;
