-- One row is a variation in the language that is being mined.
-- Parameters: lang
CREATE TEMP VIEW paper_variations AS FROM variations WHERE lang = getvariable('lang');
