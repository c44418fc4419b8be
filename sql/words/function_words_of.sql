-- One row is a function word of the language: one that its profile lists or, where there is no such list, one that
-- makes up at least 1 in 400 words of a text of some size. `counts` names a table of (word, frequency).
-- Parameters: function_words
CREATE TEMP MACRO function_words_of(counts) AS TABLE
SELECT unnest(getvariable('function_words')::VARCHAR[]) AS word
UNION
(
    SELECT word
    FROM query_table(counts)
    WHERE len(getvariable('function_words')::VARCHAR[]) = 0
    QUALIFY frequency >= greatest(100, sum(frequency) OVER () / 400)
);
