-- One row is a sentence that the language model learns from: all loaded text of the language, translated or not.
-- Parameters: lang
CREATE TEMP VIEW lm_sentences AS
SELECT corpus_id::BIGINT << 32 | row_no AS sentence_no, words
FROM (
    SELECT corpus_id, row_no, words FROM sentence_words WHERE lang = getvariable('lang')
    UNION ALL
    SELECT corpus_id, row_no, words FROM lm_new_sentences
);
