-- One row is an expression of frequent_pairs, with its corpus frequency.
-- @expression Its words, contexts included.
-- @frequency Number of loaded pairs in which these words occur, under any part of speech.
-- Parameters: lang
CREATE TABLE expression_frequencies AS
WITH expressions AS MATERIALIZED (
    SELECT expression, list_transform(string_split(expression, ' '), lambda word: hash(word)) AS parts
    FROM (
        SELECT DISTINCT unnest([expression_a, expression_b]) AS expression
        FROM frequent_pairs
        WHERE lang = getvariable('lang')
    )
),
hashed_sentences AS (
    SELECT sentence_id, list_transform(string_split(words, ' '), lambda word: hash(word)) AS parts FROM sentences
),
openings AS (SELECT DISTINCT hash(parts[1], parts[2], parts[3]) AS opening, len(parts) AS size FROM expressions),
-- The first three words narrow the search, so that few spans are cut out.
trigrams AS (
    SELECT sentence_id, parts, start, hash(parts[start], parts[start + 1], parts[start + 2]) AS opening
    FROM (
        SELECT *, unnest(range(1, len(parts) - 1)) AS start
        FROM hashed_sentences
    )
),
spans AS (SELECT sentence_id, hash(parts[start:start + size - 1]) AS span FROM trigrams JOIN openings USING (opening)),
occurrences AS (SELECT DISTINCT sentence_id, span FROM spans SEMI JOIN expressions ON span = hash(parts)),
counts AS (SELECT span, count(*) AS frequency FROM occurrences JOIN pivot_pairs USING (sentence_id) GROUP BY span)
SELECT getvariable('lang') AS lang, expression, frequency
FROM counts
JOIN expressions ON span = hash(parts);
