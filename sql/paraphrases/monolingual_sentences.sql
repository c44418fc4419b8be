-- One row is a distinct sentence of the language, monolingual or parallel, between two empty words that mark its edges.
-- Parameters: lang
CREATE TEMP TABLE monolingual_sentences AS
SELECT string_split(' ' || words || ' ', ' ') AS words
FROM (SELECT DISTINCT words FROM sentence_words WHERE lang = getvariable('lang'));
