-- One row is a word of the given text that the phrase table has seldom or never translated by itself.
-- Parameters: rare
CREATE TEMP TABLE rare_words AS
SELECT phrase AS word, strip_accents(lower(phrase)) AS spelling, left(word, 1) <> lower(left(word, 1)) AS is_capitalized
FROM text_phrases
WHERE regexp_full_match(phrase, '[\pL\pM-]{1,60}')
    AND phrase NOT IN (SELECT word FROM table_words WHERE coalesce(source_count > getvariable('rare'), true));
