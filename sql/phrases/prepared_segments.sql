-- One row is a new row of sentence_words. A text that many rows have is split once.
CREATE TEMP VIEW prepared_segments AS
WITH prepared AS MATERIALIZED (
    SELECT text, words AS given, prepare_words(text, words) AS words
    FROM (SELECT DISTINCT text, words FROM unprepared_segments)
)
SELECT corpus_id, row_no, lang, prepared.words
FROM unprepared_segments AS segment
JOIN prepared ON prepared.text = segment.text AND given IS NOT DISTINCT FROM segment.words;
