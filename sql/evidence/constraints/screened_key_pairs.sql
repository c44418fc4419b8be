-- One row is a candidate for keys that violates no constraint for certain. `is_suspected` says that it may violate one.
CREATE TEMP TABLE screened_key_pairs AS
SELECT wording, other, support, is_overridable IS NOT NULL AS is_suspected
FROM key_candidates LEFT JOIN key_violations_of('key_candidates') USING (wording, other)
WHERE is_overridable IS NULL OR (is_overridable AND support > 1);
