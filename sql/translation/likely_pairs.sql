-- One row is one of the likeliest translations of a source phrase: the entries that paths may go through.
-- Parameters: restricted, table_limit
CREATE TEMP TABLE likely_pairs AS
SELECT * EXCLUDE (links, aligners, source_count, target_count, pair_count)
FROM original_pairs
WHERE NOT getvariable('restricted') OR source IN (FROM needed_sources)
QUALIFY row_number() OVER (PARTITION BY source ORDER BY likeliness DESC, target) <= getvariable('table_limit');
