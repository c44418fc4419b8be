-- One row is a seed.
-- Parameters: min_score
CREATE TEMP VIEW seed_pairs AS
FROM similar_pairs
WHERE score::FLOAT >= getvariable('min_score')::FLOAT;
