-- One row is a row of frequent_wordings in the language that is being mined.
-- Parameters: lang
CREATE TEMP TABLE frequent_candidates AS
SELECT * EXCLUDE (lang) FROM frequent_wordings WHERE lang = getvariable('lang');
