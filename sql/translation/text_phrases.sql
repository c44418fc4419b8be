-- One row is a run of words in the text that is to be translated, and how often it occurs.
-- Parameters: longest_phrase
CREATE TEMP TABLE text_phrases AS
WITH starts AS (
    SELECT unnest([words[i:i + getvariable('longest_phrase') - 1] FOR i IN range(1, len(words) + 1)]) AS rest
    FROM (SELECT string_split(words, ' ') AS words FROM given_sentences WHERE words <> '')
),
runs AS (
    SELECT rest, unnest(range(1, len(rest) + 1)) AS n FROM starts
)
SELECT array_to_string(rest[:n], ' ') AS phrase, n, count(*) AS frequency
FROM runs
GROUP BY ALL;
