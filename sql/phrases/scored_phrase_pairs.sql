-- One row is a phrase pair as phrase_pairs stores it: the phrase probabilities are relative frequencies.
-- Parameters: aligners, source_lang, target_lang
CREATE TEMP VIEW scored_phrase_pairs AS
SELECT
    getvariable('source_lang') AS source_lang,
    getvariable('target_lang') AS target_lang,
    source,
    target,
    links,
    pair_count,
    coalesce(repeated_sources.total, pair_count) AS source_count,
    coalesce(repeated_targets.total, pair_count) AS target_count,
    pair_count / target_count AS p_source_given_target,
    pair_count / source_count AS p_target_given_source,
    lex_source_given_target,
    lex_target_given_source,
    named_by_bits(getvariable('aligners'), aligner_bits) AS aligners,
    list_value(*COLUMNS('^forward_')) AS orientations,
    list_value(*COLUMNS('^reverse_')) AS reverse_orientations
FROM counted_phrase_pairs
LEFT JOIN repeated_sources ON source_hash = hash(source)
LEFT JOIN repeated_targets ON target_hash = hash(target);
