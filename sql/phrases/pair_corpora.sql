-- One row is a corpus that has both languages.
-- Parameters: source_lang, target_lang
CREATE TEMP VIEW pair_corpora AS
FROM corpora
WHERE true IN [covers(getvariable('source_lang'), code) FOR code IN langs]
    AND true IN [covers(getvariable('target_lang'), code) FOR code IN langs];
