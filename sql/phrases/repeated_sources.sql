-- One row is the hash of a source phrase that was extracted more than once. Leaving out the rest keeps the join small.
CREATE TEMP TABLE repeated_sources AS
SELECT hash(source) AS source_hash, sum(weight)::FLOAT AS total
FROM phrase_occurrences
GROUP BY source_hash
HAVING count(*) > 1;
