-- One row is a word of a passage, with any hyphens in it or, in English, two content words with a space between them.
-- Identifiers and names with inner capitals are left out.
-- Parameters: english_function_words
CREATE TEMP TABLE passage_phrases AS
WITH tokens AS (
    SELECT passage_index, lang, unnest(words) AS word, unnest(words[2:]) AS next_word
    FROM (
        SELECT passage_index, lang, regexp_extract_all(text, '[\pL\pM\d_./@=\x{2063}''’-]*[\pL\pM\d_\x{2063}]|\S')
            AS words
        FROM project_passages
    )
),
words AS MATERIALIZED (
    FROM tokens WHERE length(word) < 40 AND regexp_full_match(word, '\pL[\p{Ll}\pM]*(?:-\pL[\p{Ll}\pM]*)*')
)
SELECT passage_index, lang, word AS phrase FROM words WHERE length(word) > 3
UNION ALL
SELECT passage_index, lang, word || ' ' || next_word
FROM words
WHERE lang LIKE 'en%' AND regexp_full_match(word || ' ' || next_word, '\pL\p{Ll}{2,} \pL\p{Ll}{2,30}')
    AND NOT list_has_any(getvariable('english_function_words'), [lower(word), lower(next_word)]);
