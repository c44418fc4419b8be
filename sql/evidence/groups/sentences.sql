-- One row is a distinct sentence of the language, as truecased words between head and end marks.
CREATE TEMP TABLE sentences AS
SELECT
    sentence_id,
    text,
    CASE
        -- Each word of a title is respelled as if it were first.
        WHEN is_title_case AND NOT contains(marked_texts.words, '</s> ')
            THEN '<s> ' || replace(truecase('<s> ' || replace(marked_texts.words[5:], ' ', ' <s> ')), '<s> ', '')
        ELSE truecase(marked_texts.words)
    END AS words,
    given_words,
    given_tags
FROM marked_texts;
