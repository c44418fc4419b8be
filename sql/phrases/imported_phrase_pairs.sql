-- One row is an imported phrase pair, turned so that its languages are in alphabetical order.
-- Parameters: source_lang, target_lang
CREATE TEMP VIEW imported_phrase_pairs AS
WITH entries AS (
    SELECT *, getvariable('source_lang') > getvariable('target_lang') AS turned
    FROM moses_entries
)
SELECT
    least(getvariable('source_lang'), getvariable('target_lang')) AS source_lang,
    greatest(getvariable('source_lang'), getvariable('target_lang')) AS target_lang,
    if(turned, entries.target, entries.source) AS source,
    if(turned, entries.source, entries.target) AS target,
    scores[if(turned, 3, 1)] AS p_source_given_target,
    scores[if(turned, 4, 2)] AS lex_source_given_target,
    scores[if(turned, 1, 3)] AS p_target_given_source,
    scores[if(turned, 2, 4)] AS lex_target_given_source,
    if(turned, regexp_replace(links, '(\d+)-(\d+)', '\2-\1', 'g'), links) AS links,
    counts[if(turned, 1, 2)] AS source_count,
    counts[if(turned, 2, 1)] AS target_count,
    -- Older tables leave out the count of the pair.
    coalesce(counts[3], round(counts[2] * scores[3], 2)) AS pair_count,
    []::VARCHAR[] AS aligners
FROM entries;
