-- One row is an entry that the decoder may use for the given text: of the original ones, each source's likeliest.
-- Parameters: table_limit
CREATE TEMP VIEW text_entries AS
FROM system_entries
WHERE source IN (SELECT phrase FROM text_phrases)
QUALIFY side IS NOT NULL
    OR row_number() OVER (PARTITION BY source ORDER BY likeliness DESC, target) <= getvariable('table_limit')
ORDER BY source, target;
