-- One row is two folded sentences that differ only in the wordings of a row of `pairs` (pair_id, minor, major). Their
-- agreement is the share of their common pivots in which they have the same translation.
CREATE TEMP MACRO key_minimal_pairs_of(pairs) AS TABLE
WITH key_substitutions AS (
    SELECT
        pair_id, major = '' OR own.uses <= other.uses AS is_rarer,
        if(is_rarer, own.phrase_id, other.phrase_id) AS phrase_id,
        if(is_rarer, own.tokens, other.tokens) AS tokens, if(is_rarer, other.tokens, own.tokens) AS replacement
    FROM query_table(pairs)
    JOIN key_wordings AS own ON own.phrase = minor
    JOIN key_wordings AS other ON other.phrase = major
)
SELECT pair_id, sentence_hash, other_hash, left_context, right_context, avg(agrees::INTEGER)::DECIMAL(4, 3) AS agreement,
    list(pivot_lang) FILTER (agrees) AS pivots
FROM minimal_pairs_of('key_substitutions', 'key_occurrences', 'folded_sentences')
GROUP BY ALL;
