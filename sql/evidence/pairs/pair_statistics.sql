-- One row is what the corpus says of a weighed pair as a whole, for every task.
-- `context_similarity` compares the function words beside its wordings. `cooccurrence` is high for opposites and
-- co-hyponyms, which occur in one sentence as synonyms seldom do. Minimal pairs agree if they share a translation, and
-- contrast if one corpus translates them differently.
CREATE TEMP TABLE pair_statistics AS
WITH paired_wordings AS MATERIALIZED (SELECT DISTINCT unnest([rarer_id, commoner_id]) AS wording_id FROM weighed_pairs),
kinds AS MATERIALIZED (
    SELECT wording_id, side, kind, sum(share) AS share FROM wording_contexts_of('paired_wordings') GROUP BY ALL
),
similarities AS (
    SELECT pair_key, round(sum(sqrt(a.share * b.share)) / 2, 6) AS context_similarity
    FROM weighed_pairs
    JOIN kinds AS a ON a.wording_id = rarer_id
    JOIN kinds AS b ON b.wording_id = commoner_id AND b.side = a.side AND b.kind = a.kind
    GROUP BY ALL
),
cooccurrences AS (
    SELECT pair_key, count(*) AS cooccurrence_count
    FROM (SELECT pair_key, commoner_id, sentence_id FROM occurrences JOIN weighed_pairs ON wording_id = rarer_id) AS rarer
    SEMI JOIN occurrences AS commoner ON commoner.wording_id = commoner_id AND commoner.sentence_id = rarer.sentence_id
    GROUP BY ALL
),
-- A whole message of one word is a minimal pair with every other, so there only agreement tells anything.
agreements AS (
    SELECT pair_key, sum(share) AS agreeing, count_if(share = 0 AND in_one_corpus AND NOT is_whole) AS contrasting
    FROM (
        SELECT pair_key, left_context = '<s>' AND right_context = '</s>' AS is_whole,
            sqrt(avg(agrees::INTEGER))::DECIMAL(4, 3) AS share, bool_or(in_one_corpus) AS in_one_corpus
        FROM minimal_pairs
        GROUP BY pair_key, sentence_hash, other_hash, is_whole
    )
    GROUP BY ALL
)
SELECT
    pair_key, coalesce(context_similarity, 0) AS context_similarity,
    sqrt(least(1, coalesce(cooccurrence_count, 0) / rarer_uses)) AS cooccurrence,
    (coalesce(agreeing, 0) + 0.5) / (coalesce(agreeing + contrasting, 0) + 2) AS minimal_pair_agreement,
    sqrt(coalesce(contrasting, 0) / rarer_uses) AS minimal_pair_contrast
FROM weighed_pairs
LEFT JOIN similarities USING (pair_key)
LEFT JOIN cooccurrences USING (pair_key)
LEFT JOIN agreements USING (pair_key);
