-- One row is an occurrence of a wording of a directed pair, in that pair's case.
CREATE TEMP VIEW rule_occurrences AS
FROM occurrences WHERE phrase_id IN (SELECT unnest([minor_phrase_id, major_phrase_id]) FROM directed_pairs);
