-- One row is a key phrase, or the empty one, with its occurrences and its rank. Every key rule lowers the rank, so that
-- no rules can form a cycle.
CREATE TEMP TABLE key_wordings AS
WITH key_phrases_and_empty AS (SELECT phrase FROM key_phrases UNION ALL SELECT '')
SELECT phrase, phrase_id, coalesce(tokens, []) AS tokens, coalesce(uses, 0) AS uses, rank
FROM key_ranks_of('key_phrases_and_empty')
LEFT JOIN key_phrases USING (phrase)
LEFT JOIN (SELECT phrase_id, count(*) AS uses FROM key_occurrences GROUP BY ALL) USING (phrase_id);
