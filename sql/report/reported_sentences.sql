-- One row is a distinct corpus sentence in the report's language, on which it tries rules and choices.
-- Parameters: lang
CREATE TEMP TABLE reported_sentences AS
SELECT DISTINCT text FROM segments WHERE covers(getvariable('lang'), lang);
