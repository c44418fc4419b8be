-- One row is an entry of the phrase table in the direction of translation. Its reordering counts are smoothed by 0.5,
-- as Moses does, so an imported entry has uniform probabilities. `likeliness` ranks a source's translations: the lexical
-- weight tells apart those that were seen equally often.
-- Parameters: source_lang, target_lang
CREATE TEMP VIEW original_pairs AS
WITH entries AS (
    SELECT * EXCLUDE (orientations), coalesce(orientations, [0, 0, 0, 0, 0, 0]) AS seen
    FROM phrase_table
    WHERE source_lang = getvariable('source_lang') AND target_lang = getvariable('target_lang')
)
SELECT
    * EXCLUDE (source_lang, target_lang, seen),
    p_target_given_source * lex_target_given_source ** 0.1 AS likeliness,
    (seen[1] + 0.5) / (seen[1] + seen[2] + seen[3] + 1.5) AS previous_monotone,
    (seen[2] + 0.5) / (seen[1] + seen[2] + seen[3] + 1.5) AS previous_swap,
    (seen[4] + 0.5) / (seen[4] + seen[5] + seen[6] + 1.5) AS next_monotone,
    (seen[5] + 0.5) / (seen[4] + seen[5] + seen[6] + 1.5) AS next_swap
FROM entries;
