-- One row is one of 2,000 segments with its stored words, by which a changed tokenizer shows.
-- Parameters: lang
CREATE TEMP VIEW word_sample AS
SELECT arg_min((text, segments.words), segments.lang) AS segment, sample.words
FROM (FROM sentence_words WHERE lang = getvariable('lang') ORDER BY hash(corpus_id, row_no) LIMIT 2000) AS sample
JOIN segments USING (corpus_id, row_no)
WHERE covers(getvariable('lang'), segments.lang)
GROUP BY corpus_id, row_no, sample.words;
