-- One row puts a word of a candidate wording in a class that a key keeps. A name, a number, a symbol, a lone letter
-- or a word whose case is preserved (US, MW, Sie) is a class of its own.
-- A membership is `sure`, `possible` where the word has other uses, or `suspected` by its shape.
-- Parameters: key_class_members
CREATE TEMP TABLE key_classes AS
WITH words AS (SELECT DISTINCT unnest(string_split(wording || ' ' || other, ' '))
    AS word FROM key_candidates EXCEPT SELECT ''),
listed AS (
    SELECT lower(rtrim(member[1], '?')) AS entry, member[2] AS class, member[1] LIKE '%?' AS is_ambiguous
    FROM (SELECT unnest(getvariable('key_class_members')::VARCHAR[][]) AS member)
),
names AS (
    SELECT lower(word) AS word, bool_or(is_name(word) AND regexp_matches(word, '^\p{Lu}\p{Ll}')) AS is_no_acronym
    FROM mid_sentence_counts AS counts
    GROUP BY lower(counts.word)
    HAVING 4 * sum(frequency) FILTER (is_name(counts.word)) > sum(frequency)
)
SELECT word, class, if(is_ambiguous, 'possible', 'sure') AS certainty FROM words JOIN listed ON word = entry
UNION
SELECT word, class, 'suspected' FROM words JOIN (FROM listed WHERE contains(entry, '*')) ON word GLOB entry
WHERE word NOT IN (SELECT entry FROM listed)
UNION
SELECT word, word, if(is_no_acronym AND length(word) > 2, 'sure', 'suspected') FROM words JOIN names USING (word)
WHERE word NOT IN (SELECT entry FROM listed)
UNION
SELECT word, word, 'sure' FROM words
WHERE NOT regexp_full_match(word, '[\pL\pM]+') OR regexp_matches(word, '\p{Lu}')
    OR (strlen(word) = 1 AND word NOT IN (FROM function_words));
