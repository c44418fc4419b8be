-- One row is two wordings that are the only difference between the folded forms of `support` pairs of sentences in a
-- group. One of them may be empty, and either may have one word more than max_variants: a piece of cake.
-- Parameters: lang, max_variants
CREATE TEMP TABLE key_candidates AS
WITH members AS MATERIALIZED (
    SELECT group_id, array_to_string(tokens, ' ') AS words, len(tokens) AS word_count
    FROM folded_sentences
    JOIN (
        SELECT group_id, sentence_id FROM ss_members JOIN sentences ON text = sentence
        WHERE lang = getvariable('lang') AND matched
    ) USING (sentence_id)
),
pairs AS MATERIALIZED (
    SELECT DISTINCT a.words AS words_a, b.words AS words_b
    FROM members AS a JOIN members AS b USING (group_id)
    WHERE a.words < b.words AND abs(a.word_count - b.word_count) <= getvariable('max_variants')::BIGINT + 1
),
compared AS MATERIALIZED (SELECT dp_match(words_a, words_b, NULL, NULL, least(getvariable('max_variants'),
    99)::INTEGER + 1) AS differences FROM pairs)
SELECT
    least(differences[1].words_a, differences[1].words_b) AS wording,
    greatest(differences[1].words_a, differences[1].words_b) AS other,
    count(*) AS support
FROM compared
WHERE len(differences) = 1
GROUP BY ALL;
