-- One row is a truecased spelling of a word, with its frequency.
CREATE TEMP TABLE vocabulary AS
SELECT spelling, lower(spelling) AS word, frequency
FROM (SELECT spelling, count(*) AS frequency FROM (SELECT unnest(tokens)
    AS spelling FROM tokenized_sentences) GROUP BY ALL);
