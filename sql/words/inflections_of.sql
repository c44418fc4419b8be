-- Those of `pairs` (word, other) that seem to be two forms of one word, given the `vocabulary` (word) of a corpus.
-- Both arguments are names of tables. One row is a pair, with the stem that it shares and each word's ending.
-- It is regular when many stems take both endings (light, lights). Otherwise the two only look alike (man, men).
CREATE TEMP MACRO inflections_of(pairs, vocabulary) AS TABLE
WITH divided AS MATERIALIZED (
    SELECT
        word,
        other,
        len(list_filter(range(1, least(length(word), length(other), 40) + 1), lambda n: word[:n] = other[:n]))
            AS stem_length,
        word[stem_length + 1:] AS ending,
        other[stem_length + 1:] AS other_ending,
        regexp_matches(word || other, '[\p{Han}\p{Hiragana}\p{Katakana}]') AS is_unspaced,
        levenshtein(word[:40], other[:40]) AS distance
    FROM (SELECT DISTINCT word, other FROM query_table(pairs) WHERE word <> other)
    WHERE word[1] = other[1] OR distance <= 2
),
known_words AS MATERIALIZED (SELECT DISTINCT word FROM query_table(vocabulary)),
-- Of two endings the greater is never empty, so the search starts from it and not from every word.
ending_pairs AS MATERIALIZED (
    SELECT DISTINCT greatest(ending, other_ending) AS one, least(ending, other_ending) AS another
    FROM divided
    WHERE (stem_length >= 2 OR (is_unspaced AND stem_length = 1)) AND greatest(length(ending), length(other_ending)) <= 6
),
splits AS (
    SELECT word[:length(word) - n] AS stem, word[length(word) - n + 1:] AS ending
    FROM known_words, range(1, 7) AS sizes (n)
    WHERE length(word) - n >= CASE WHEN strlen(word) >= 3 * length(word) THEN 1 ELSE 3 END
),
productive AS (
    SELECT one, another
    FROM ending_pairs
    JOIN splits ON ending = one
    SEMI JOIN known_words ON word = stem || another
    GROUP BY ALL
    -- The more words there are, the more stems take two endings by chance.
    HAVING count(*) >= (SELECT least(15, greatest(5, count(*) // 1000)) FROM known_words)
),
judged AS (
    SELECT
        divided.*,
        one IS NOT NULL AND (stem_length >= 2 OR (is_unspaced AND stem_length = 1)) AS is_regular,
        distance <= 2
            OR (stem_length >= 1 AND 2 * distance <= greatest(length(word), length(other)) + 1)
            OR (stem_length >= 2 AND greatest(length(ending), length(other_ending)) <= 3) AS looks_alike,
        -- One letter more inside a long word: colour.
        distance = 1 AND length(word) <> length(other) AND length(word || other) > 10 AND word[-1] = other[-1]
            AS is_spelling
    FROM divided
    LEFT JOIN productive ON one = greatest(ending, other_ending) AND another = least(ending, other_ending)
)
SELECT word, other, word[:stem_length] AS stem, ending, other_ending, is_regular
FROM judged
WHERE is_regular OR (looks_alike AND NOT is_unspaced AND NOT is_spelling);
