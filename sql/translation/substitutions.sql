-- One row is a source phrase of up to three words, and another that may stand for it inside a longer phrase.
-- Unlike seeds, these include function words and inflections: only the translation has to stay the same.
-- @words The words that are replaced.
-- @substitute What replaces them. The two neither begin nor end alike, and neither holds the other.
-- @piv_prob PivProb, p(substitute | words), over the entries that were seen more than once.
-- @shared Probability mass that their translations have in common.
-- Parameters: source_lang, target_lang
CREATE TABLE substitutions AS
WITH entries AS MATERIALIZED (
    SELECT source, target, p_target_given_source AS forward, p_source_given_target AS backward
    FROM original_pairs
    -- The thresholds bound how many entries a phrase or a translation can have here.
    WHERE coalesce(pair_count > 1, true) AND forward >= 0.03 AND backward >= 0.003 AND len(string_split(source, ' ')) <= 3
)
SELECT
    getvariable('source_lang') AS source_lang,
    getvariable('target_lang') AS target_lang,
    one.source AS words,
    other.source AS substitute,
    sum(one.forward::DOUBLE * other.backward)::FLOAT AS piv_prob,
    sum(least(one.forward, other.forward))::FLOAT AS shared
FROM entries AS one JOIN entries AS other USING (target)
WHERE NOT contains(' ' || words || ' ', ' ' || substitute || ' ')
    AND NOT contains(' ' || substitute || ' ', ' ' || words || ' ')
    AND split_part(words, ' ', 1) <> split_part(substitute, ' ', 1)
    AND split_part(words, ' ', -1) <> split_part(substitute, ' ', -1)
GROUP BY words, substitute
HAVING piv_prob >= 0.02
QUALIFY row_number() OVER (PARTITION BY words ORDER BY piv_prob DESC, substitute) <= 6;
