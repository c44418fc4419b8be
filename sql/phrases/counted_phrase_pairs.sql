-- One row is a phrase pair with its counts.
CREATE TEMP VIEW counted_phrase_pairs AS
FROM repeated_pairs
-- Most pairs were extracted once, and need no aggregate.
UNION ALL
SELECT
    source,
    target,
    links,
    lex_source_given_target,
    lex_target_given_source,
    weight,
    aligner_bit,
    weight * COLUMNS('^(?:forward|reverse)_')::FLOAT
FROM phrase_occurrences
ANTI JOIN repeated_pair_hashes ON pair_hash = hash(source, target);
