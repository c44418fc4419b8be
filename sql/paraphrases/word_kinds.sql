-- One row is a word of the text or of a phrase table, and its kind: punctuation, number, function, name or content.
-- A word that is often tagged as one counts as a function word too.
CREATE TEMP TABLE word_kinds AS
WITH words AS (
    SELECT word FROM monolingual_words
    UNION
    SELECT unnest(words) FROM pivoted_phrases
),
tags AS (
    SELECT
        word,
        first(tag ORDER BY frequency DESC, tag) AS tag,
        sum(frequency) FILTER (tag IN ('ADP', 'AUX', 'CCONJ', 'DET', 'PART', 'PRON', 'SCONJ')) / sum(frequency)
            AS closed_share
    FROM word_tags
    GROUP BY word
)
SELECT
    word,
    tag,
    CASE
        WHEN regexp_full_match(word, '[\pP\pS]+') THEN 'punctuation'
        WHEN regexp_matches(word, '\pN') OR tag = 'NUM' THEN 'number'
        WHEN closed_share >= 0.1 THEN 'function'
        WHEN is_name(word) OR tag = 'PROPN' THEN 'name'
        WHEN word IN (FROM function_words_of(monolingual_words)) THEN 'function'
        ELSE 'content'
    END AS kind
FROM words
LEFT JOIN tags USING (word);
