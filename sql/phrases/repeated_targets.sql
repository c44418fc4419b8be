-- One row is the hash of a target phrase that was extracted more than once. Leaving out the rest keeps the join small.
CREATE TEMP TABLE repeated_targets AS
SELECT hash(target) AS target_hash, sum(weight)::FLOAT AS total
FROM phrase_occurrences
GROUP BY target_hash
HAVING count(*) > 1;
