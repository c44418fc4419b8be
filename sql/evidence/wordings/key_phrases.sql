-- One row is a folded wording of a screened key pair.
CREATE TEMP TABLE key_phrases AS
SELECT (row_number() OVER (ORDER BY phrase))::INTEGER AS phrase_id, phrase, string_split(phrase, ' ') AS tokens
FROM (SELECT DISTINCT unnest([wording, other]) AS phrase FROM screened_key_pairs)
WHERE phrase <> '';
