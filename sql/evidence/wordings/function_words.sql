-- One row is a function word of the language, in lower case.
CREATE TEMP TABLE function_words AS
WITH counts AS (FROM mid_sentence_counts)
SELECT DISTINCT lower(word) AS word FROM function_words_of(counts);
