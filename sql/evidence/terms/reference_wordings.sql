-- One row is a message in a reference locale, with a hash of the letters of its translation.
-- Parameters: reference_langs
CREATE TEMP TABLE reference_wordings AS
SELECT lang, message_id, letters FROM unit_wordings WHERE list_contains(getvariable('reference_langs'), lang);
