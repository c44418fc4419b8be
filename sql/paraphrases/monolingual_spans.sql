-- One row is a place in the text where a phrase could stand. A phrase's key is the hash of its list of words.
-- Parameters: max_length
CREATE TEMP VIEW monolingual_spans AS
WITH starts AS (
    SELECT words, unnest(range(2, len(words))) AS first FROM monolingual_sentences
),
-- Each row keeps only the words around it, so that a long sentence costs no more for each of its words.
windows AS (
    SELECT words[greatest(first - 4, 1):first + getvariable('max_length') + 3] AS nearby, least(first, 5) AS first
    FROM starts
),
spans AS (
    SELECT nearby, first, unnest(range(first, least(first + getvariable('max_length'), len(nearby)))) AS last
    FROM windows
)
SELECT nearby, first, last, hash(nearby[first:last]) AS phrase_key
FROM spans;
