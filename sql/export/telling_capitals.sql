-- One row is a word of the variable `words` whose capitals tell it from another word:
-- 1% or more of its uses in the corpus are in lower case. Turkey and Essen are such words; Tom is not.
-- Parameters: lang, words
CREATE TEMP TABLE telling_capitals AS
WITH wanted AS (SELECT unnest(getvariable('words'), recursive := true)),
chunks AS (
    SELECT chunk, count(*) AS uses
    FROM (SELECT unnest(string_split(text, ' ')) AS chunk FROM segments WHERE lang = getvariable('lang'))
    GROUP BY chunk
),
spellings AS (
    SELECT spelling, sum(uses) AS uses
    FROM (SELECT unnest(regexp_extract_all(chunk, '[\pL\pN\pM]+')) AS spelling, uses FROM chunks)
    GROUP BY spelling
)
SELECT word
FROM wanted
JOIN spellings AS lowered ON lowered.spelling = folded
LEFT JOIN spellings AS as_written ON as_written.spelling = word
WHERE lowered.uses >= 0.01 * (lowered.uses + coalesce(as_written.uses, 0));
