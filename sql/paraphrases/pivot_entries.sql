-- One row is a short phrase without punctuation, and one of its translations.
-- place ranks the phrases of a translation. p_translation is divided by the number of pivot languages that
-- translate the phrase, so that a sum over all of them is a mean.
-- Parameters: pivots
CREATE TEMP TABLE pivot_entries AS
WITH entries AS (
    SELECT
        hash(string_split(source, ' ')) AS phrase_key,
        hash(target_lang, target) AS translation_key,
        list_position(getvariable('pivots'), target_lang)::USMALLINT AS pivot_no,
        p_source_given_target AS p_phrase,
        p_target_given_source AS p_translation,
        pair_count
    FROM usable_phrase_pairs
    WHERE p_source_given_target < 1
)
SELECT
    entries.* REPLACE ((p_translation / pivot_count)::FLOAT AS p_translation),
    row_number() OVER (PARTITION BY translation_key ORDER BY p_phrase DESC, phrase_key)::INTEGER AS place
FROM entries
JOIN pivot_coverage USING (phrase_key);
