-- One row is two sentences that differ only in the wordings of a weighed pair, and a pivot into which both are translated.
CREATE TEMP TABLE minimal_pairs AS
WITH pair_substitutions AS (
    SELECT pair_key AS pair_id, phrase_id, tokens, string_split(commoner_spelling, ' ') AS replacement
    FROM weighed_pairs JOIN phrase_counts ON wording_id = rarer_id
)
SELECT * RENAME (pair_id AS pair_key) FROM minimal_pairs_of('pair_substitutions', 'occurrences', 'tokenized_sentences');
