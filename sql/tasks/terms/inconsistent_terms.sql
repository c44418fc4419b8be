-- One row is a word that `paranorm check` reports as an inconsistent term. A word is reported for its likeliest term.
-- Where the other locales drop their usual translation too, the term has another sense.
-- Parameters: min_term_confidence
CREATE TEMP TABLE inconsistent_terms AS
FROM term_scores
WHERE confidence >= getvariable('min_term_confidence') AND reference_ratio >= 0.3
QUALIFY row_number() OVER (PARTITION BY lang, unit_index, word_index ORDER BY confidence DESC, term) = 1;
