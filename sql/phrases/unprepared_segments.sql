-- One row is a segment of the language that is not yet in sentence_words. Of en-US and en-GB in one row, one counts.
-- Parameters: lang
CREATE TEMP VIEW unprepared_segments AS
SELECT corpus_id, row_no, getvariable('lang') AS lang, text, words
FROM segments
ANTI JOIN (FROM sentence_words WHERE lang = getvariable('lang')) USING (corpus_id)
WHERE covers(getvariable('lang'), segments.lang)
QUALIFY row_number() OVER (PARTITION BY corpus_id, row_no ORDER BY segments.lang) = 1;
