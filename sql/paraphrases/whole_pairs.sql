-- One row is a pair for which no sub-phrase of either side is the more probable paraphrase of the other side.
-- A phrase counts as its own most probable paraphrase, so neither side may hold the other.
-- Parameters: max_length
CREATE TEMP TABLE whole_pairs AS
WITH sides AS (
    SELECT phrase_key, paraphrase_key, phrase_key AS side, other_words AS words, piv_prob FROM content_pairs
    UNION ALL
    SELECT phrase_key, paraphrase_key, paraphrase_key, words, reverse_piv_prob FROM content_pairs
),
sub_phrases AS (
    SELECT phrase_key, paraphrase_key, side, piv_prob, hash(words[first:last]) AS part
    FROM sides
    JOIN range(1, getvariable('max_length') + 1) AS firsts (first) ON true
    JOIN range(1, getvariable('max_length') + 1) AS lasts (last) ON first <= last
    WHERE last <= len(words) AND last - first + 1 < len(words)
),
outdone AS (
    SELECT s.phrase_key, s.paraphrase_key
    FROM sub_phrases AS s
    LEFT JOIN probable_pairs AS rival ON rival.phrase_key = side AND rival.paraphrase_key = part
    WHERE part = side OR rival.piv_prob > s.piv_prob
)
FROM content_pairs
ANTI JOIN outdone USING (phrase_key, paraphrase_key);
