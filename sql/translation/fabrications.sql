-- One row is a newly fabricated entry, with the columns of fabricated_pairs.
-- Parameters: source_lang, target_lang
CREATE TEMP VIEW fabrications AS
SELECT
    getvariable('source_lang') AS source_lang,
    getvariable('target_lang') AS target_lang,
    aggregated_paths.* EXCLUDE (new_phrase),
    unseen_in_corpus IS NOT NULL AS unseen_in_table,
    coalesce(unseen_in_corpus, false) AS unseen_in_corpus
FROM aggregated_paths LEFT JOIN unseen_phrases USING (side, new_phrase);
