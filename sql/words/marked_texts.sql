-- One row is a distinct text of the language, as words between head and end marks, in the case that it was loaded in.
-- Parameters: lang, word_ending
CREATE TEMP TABLE marked_texts AS
-- Materialized, since numbering rows would keep all that follows on one thread.
WITH texts AS MATERIALIZED (
    SELECT
        (row_number() OVER ())::INTEGER AS sentence_id,
        text,
        min(words) AS given_words,
        split_part(min(words || chr(9) || coalesce(tags, '')), chr(9), 2) AS given_tags
    FROM segments
    WHERE covers(getvariable('lang'), lang)
    GROUP BY text
)
SELECT
    sentence_id,
    text,
    CASE
        -- Plain words, each with at most a comma or a clitic to split off, need not wait for Python.
        WHEN given_words IS NULL AND regexp_full_match(
            text, format('[A-Za-z]+{0}?(?: [A-Za-z]+{0}?)*[.?!]?', getvariable('word_ending'))
        ) THEN '<s> ' || regexp_replace(regexp_replace(text, '[.?!]$', ''), getvariable('word_ending'), ' \0', 'g')
            || ' </s>'
        ELSE mark_words(text, given_words)
    END AS words,
    given_words,
    given_tags,
    -- A label or heading such as "Save a Copy", whose capitals do not show names.
    CASE
        WHEN regexp_matches(text, '(?:[?!]|[^.]\.)$') THEN false
        ELSE regexp_full_match(text, '[_&~]?\p{Lu}\S*( (\p{Ll}{1,4}|\P{Ll}\S*))* [_&~]?\p{Lu}\S*')
    END AS is_title_case
FROM texts;
