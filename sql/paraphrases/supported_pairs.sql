-- One row is a probable pair that enough sentences give, or one from a table without counts.
-- Parameters: min_support
CREATE TEMP VIEW supported_pairs AS
FROM probable_pairs
WHERE coalesce(support >= getvariable('min_support'), true);
