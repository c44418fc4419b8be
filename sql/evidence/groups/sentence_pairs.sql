-- One row is a loaded sentence with one of its translations. Every pair appears from both of its sides.
CREATE VIEW sentence_pairs AS
SELECT own.lang, other.lang AS pivot_lang, own.text AS sentence, other.text AS translation, corpus_id, row_no
FROM segments AS own
JOIN segments AS other USING (corpus_id, row_no)
WHERE own.lang <> other.lang;
