-- One row is a distinct term of a source text, at its first occurrence, with the terms beside it.
CREATE TEMP TABLE source_terms AS
SELECT
    *,
    (dense_rank() OVER (ORDER BY term))::INTEGER AS term_id,
    count(*) OVER (PARTITION BY source_id) AS source_length,
    ((source_index + 0.5) / source_length)::FLOAT AS source_position,
    lag(term) OVER in_order AS previous_term,
    lead(term) OVER in_order AS next_term
FROM source_tokens
WINDOW in_order AS (PARTITION BY source_id ORDER BY source_index)
QUALIFY row_number() OVER (PARTITION BY source_id, term ORDER BY source_index) = 1 AND source_length <= 60;
