-- One row describes the text that a language was mined from (the paper's table 1).
-- @pairs Loaded pairs of a sentence and a translation into a chosen pivot.
-- @sentences Distinct sentences among them.
-- @average_words Their average number of words and inner punctuation marks, over the pairs.
-- Parameters: lang
CREATE TABLE corpus_stats AS
SELECT
    getvariable('lang') AS lang,
    count(*) AS pairs,
    count(DISTINCT sentence_id) AS sentences,
    avg(word_count) AS average_words
FROM pivot_pairs
JOIN (SELECT sentence_id, len(string_split(words, ' ')) - 2 AS word_count FROM sentences) USING (sentence_id);
