-- One row is a sentence that shares a translation with another that has other words. Both are long enough, or are
-- labels: a short sentence such as "Come on!" says little of its words, but "Delete" is all of its meaning.
-- Parameters: min_words
CREATE TEMP TABLE grouped_sentences AS
WITH shared_meanings AS (SELECT meaning FROM pivot_pairs GROUP BY ALL HAVING min(sentence_id) <> max(sentence_id)),
wordings AS (
    SELECT
        meaning,
        pivot_lang,
        words,
        min(translation) AS spelling,
        arg_min(sentence_id, (length(text), text)) AS sentence_id,
        count(*) AS frequency,
        min(corpora.name) AS corpus,
        bool_or(NOT regexp_matches(text, '[^.][.?!。？！]["”»」]?$')) AS is_label
    FROM pivot_pairs
    SEMI JOIN shared_meanings USING (meaning)
    JOIN sentences USING (sentence_id)
    JOIN corpora USING (corpus_id)
    GROUP BY meaning, pivot_lang, words
),
members AS (
    SELECT *, min(spelling) OVER same_meaning AS translation
    FROM wordings
    -- Marks and punctuation do not count as words.
    WHERE len(regexp_extract_all(words, ' ''?[\pL\pN]')) >= if(is_label, 1, getvariable('min_words'))
    WINDOW same_meaning AS (PARTITION BY meaning)
    QUALIFY count(*) OVER same_meaning > 1
)
SELECT
    dense_rank() OVER (ORDER BY pivot_lang, translation) AS group_id,
    pivot_lang,
    translation,
    sentence_id,
    corpus,
    row_number() OVER (PARTITION BY meaning ORDER BY frequency DESC, words) AS place
FROM members;
