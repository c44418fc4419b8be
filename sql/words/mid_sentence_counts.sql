-- One row is a word, and how often it stands anywhere but first in a sentence, where its case means something.
CREATE TEMP TABLE mid_sentence_counts AS
WITH later_words AS (
    SELECT unnest(string_split(sentence, ' ')[2:]) AS word
    FROM (SELECT unnest(string_split(words, '<s> ')) AS sentence FROM marked_texts WHERE NOT is_title_case)
)
SELECT word, count(*) AS frequency
FROM later_words
GROUP BY word;
