-- One row is a term and a stem that co-occur in a unit. `prior` favours like positions, and content words.
CREATE TEMP TABLE token_pairs AS
SELECT
    unit_id, term_id, stem_id,
    ((1 - 0.6 * abs(source_position - target_position)) * if(is_function_word, 0.2, if(is_content, 1, 0.5)))::FLOAT
        AS prior
FROM project_units
JOIN source_terms USING (source_id)
JOIN target_tokens USING (unit_id)
WHERE is_content OR NOT is_function_word;
