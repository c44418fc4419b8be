-- One row is an entry of a pivot's phrase table whose phrase is short, frequent enough and without punctuation.
-- Parameters: lang, max_length, min_support, pivots
CREATE TEMP VIEW usable_phrase_pairs AS
SELECT source, target_lang, target, p_source_given_target, p_target_given_source, pair_count
FROM phrase_table
WHERE source_lang = getvariable('lang')
    AND list_contains(getvariable('pivots'), target_lang)
    AND strlen(source) - strlen(replace(source, ' ', '')) < getvariable('max_length')
    AND coalesce(source_count, getvariable('min_support')) >= getvariable('min_support')
    AND NOT regexp_matches(source, '(^| )[\pP\pS]+( |$)');
