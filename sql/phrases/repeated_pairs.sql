-- One row is a phrase pair that was extracted more than once, with its counts. Its links and lexical weights are those
-- of its most frequent links, and ties are broken as Moses breaks them, for each direction apart.
CREATE TEMP TABLE repeated_pairs AS
WITH by_links AS (
    SELECT
        source,
        target,
        source_shape,
        target_shape,
        links,
        min(lex_source_given_target) AS lex_source_given_target,
        min(lex_target_given_source) AS lex_target_given_source,
        sum(weight) AS weight,
        bit_or(aligner_bit) AS aligner_bits,
        sum(weight * COLUMNS('^(?:forward|reverse)_')::FLOAT)::FLOAT
    FROM phrase_occurrences
    SEMI JOIN repeated_pair_hashes ON pair_hash = hash(source, target)
    GROUP BY source, target, source_shape, target_shape, links
)
SELECT
    source,
    target,
    arg_max(links, ((weight * 1000)::HUGEINT << 64) + target_shape) AS links,
    arg_max(lex_source_given_target, ((weight * 1000)::HUGEINT << 64) + source_shape) AS lex_source_given_target,
    arg_max(lex_target_given_source, ((weight * 1000)::HUGEINT << 64) + target_shape) AS lex_target_given_source,
    sum(weight)::FLOAT AS pair_count,
    bit_or(aligner_bits) AS aligner_bits,
    sum(COLUMNS('^(?:forward|reverse)_'))::FLOAT
FROM by_links
GROUP BY source, target;
