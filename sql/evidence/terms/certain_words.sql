-- One row is the word that certainly translates a term in a unit of a checked locale. `is_whole` is false if the word
-- may render more than that term.
-- Parameters: checked_langs
CREATE TEMP TABLE certain_words AS
SELECT lang, unit_index, term, word, part_count = 1 AND is_fully_linked AS is_whole
FROM certain_links
JOIN target_tokens USING (unit_id, stem_id)
JOIN project_units USING (unit_id)
JOIN locale_terms USING (lang, term_id)
WHERE NOT is_function_word AND list_contains(getvariable('checked_langs'), lang);
