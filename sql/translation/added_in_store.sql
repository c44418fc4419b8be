-- One row is a stored fabricated entry in the direction of translation.
-- Parameters: source_lang, target_lang
CREATE TEMP VIEW added_in_store AS
FROM fabricated_pairs
WHERE source_lang = getvariable('source_lang') AND target_lang = getvariable('target_lang');
