-- One row is a sentence and its translation, as words.
-- Parameters: source_lang, target_lang
CREATE TEMP VIEW sentence_word_pairs AS
SELECT corpus_id, row_no, s.words AS source, t.words AS target
FROM sentence_words AS s
JOIN sentence_words AS t USING (corpus_id, row_no)
WHERE s.lang = getvariable('source_lang') AND t.lang = getvariable('target_lang');
