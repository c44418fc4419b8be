-- One row is a finished translation of a locale file whose source is exactly one of the requested texts. Those in the
-- requested locale itself come first, and then the commoner ones.
-- Parameters: requested_sources, source_langs, target_lang, target_langs
CREATE TEMP VIEW stored_units AS
SELECT source, key, context, plural, text
FROM translation_units
WHERE source IN (SELECT unnest(from_json(getvariable('requested_sources'), '["VARCHAR"]')))
    AND state IN ('translated', 'approved') AND text <> source
    AND list_contains(string_split(getvariable('target_langs'), ' '), lang)
    AND corpus_id IN (
        SELECT corpus_id FROM corpora WHERE list_has_any(langs, string_split(getvariable('source_langs'), ' '))
    )
ORDER BY lang <> getvariable('target_lang'), count(*) OVER (PARTITION BY source, plural, text) DESC, text;
