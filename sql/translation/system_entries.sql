-- One row is an entry of a system's table, with its scores as Moses wants them: positive numbers whose logarithms are
-- the features, so that a flag is e or 1. added_pairs has the system's fabricated entries, if any.
-- Parameters: aligners
CREATE TEMP VIEW system_entries AS
WITH entries AS (
    FROM original_pairs
    UNION ALL BY NAME
    SELECT *, from_variant OR from_compound AS is_respelled FROM added_pairs
)
SELECT
    source,
    target,
    side,
    likeliness,
    links,
    p_source_given_target,
    lex_source_given_target,
    p_target_given_source,
    lex_target_given_source,
    [if(list_contains(aligners, aligner), exp(1), 1) FOR aligner IN getvariable('aligners')::VARCHAR[]] AS aligned,
    if(from_seed, exp(1), 1) AS c1_seed,
    if(from_harvested, exp(1), 1) AS c2_harvested,
    if(from_variant, exp(1), 1) AS c3_variant,
    if(from_compound, exp(1), 1) AS c4_compound,
    if(from_edit, exp(1), 1) AS c5_edited,
    if(is_reordered, exp(1), 1) AS c6_reordered,
    if(unseen_in_table, exp(1), 1) AS d1_unseen_in_table,
    if(unseen_in_corpus, exp(1), 1) AS d2_unseen_in_corpus,
    if(side = 'source' AND NOT (is_respelled OR from_edit), forward_score, 1) AS e1_source_forward,
    if(side = 'source' AND NOT (is_respelled OR from_edit), backward_score, 1) AS e2_source_backward,
    if(side = 'target', forward_score, 1) AS e3_target_forward,
    if(side = 'target', backward_score, 1) AS e4_target_backward,
    if(is_respelled, forward_score, 1) AS e5_spelling,
    if(from_edit, forward_score, 1) AS e6_edit_forward,
    if(from_edit, backward_score, 1) AS e7_edit_backward,
    previous_monotone,
    previous_swap,
    1 - previous_monotone - previous_swap AS previous_discontinuous,
    next_monotone,
    next_swap,
    1 - next_monotone - next_swap AS next_discontinuous
FROM entries;
