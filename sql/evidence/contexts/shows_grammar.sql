-- Whether a token in lower case is a function word, punctuation, a placeholder or the edge of a sentence.
CREATE TEMP MACRO shows_grammar(token) AS token IN (FROM function_words) OR regexp_matches(token, '^[^\pL\pN]');
