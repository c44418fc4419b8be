-- One row is a rare word or a part of one, and a word of the phrase table that a pattern leads to from it.
-- A part that is itself in the table scores 1. Parts vary only in their endings, and a first part's case says nothing.
-- Parameters: source_lang, target_lang
CREATE TEMP TABLE spelling_variants AS
WITH shapes AS (
    SELECT
        *,
        spelling[letters_before + 1:length(spelling) - letters_after] AS stem,
        left(spelling, letters_before) || 'X' || right(spelling, letters_after) AS shape,
        least(strlen(stem), 7) AS stem_size
    FROM rare_word_parts CROSS JOIN word_cuts
    WHERE part = 'whole' OR letters_before = 0
),
respelled AS (
    SELECT word, is_capitalized, part, cut, replace(other_shape, 'X', stem) AS spelling, same_case, score
    FROM shapes JOIN spelling_patterns USING (shape, stem_size)
    WHERE source_lang = getvariable('source_lang') AND target_lang = getvariable('target_lang')
        AND (part = 'whole' OR starts_with(other_shape, 'X'))
    UNION ALL
    SELECT word, is_capitalized, part, cut, spelling, true, 1 FROM rare_word_parts WHERE part <> 'whole'
)
SELECT rare.word, part, cut, known.word AS variant, max(score) AS para
FROM respelled AS rare JOIN table_words AS known USING (spelling)
WHERE rare.word <> known.word AND same_case = coalesce(rare.is_capitalized = known.is_capitalized, true)
GROUP BY rare.word, part, cut, variant
QUALIFY row_number() OVER (PARTITION BY rare.word, part, cut ORDER BY para DESC, variant) <= if(part = 'whole', 10, 3);
