-- One row is a variation as two wordings that can stand in running text. A context word joins both of them where
-- one would otherwise be empty or a part of a word: know that | know, I 'm | I am, do n't | ca n't.
-- Parameters: lang
CREATE TEMP TABLE whole_variations AS
WITH needs AS (
    SELECT
        *,
        variant = '' OR other_variant = '' AS is_gap,
        is_clitic(split_part(variant, ' ', 1)) OR is_clitic(split_part(other_variant, ' ', 1))
            OR (is_gap AND left_context <> '<s>') AS takes_left,
        regexp_matches(concat_ws(chr(9), variant, other_variant), '''($|\t)')
            OR changes_its_host(right_context)
            OR (is_gap AND NOT takes_left) AS takes_right,
        CASE WHEN takes_left THEN left_context END AS prefix,
        CASE WHEN takes_right THEN right_context END AS suffix
    FROM variations
    WHERE lang = getvariable('lang')
)
SELECT
    group_id,
    pivot_lang,
    CASE WHEN NOT takes_left THEN left_context END AS left_context,
    concat_ws(' ', prefix, nullif(variant, ''), suffix) AS variant,
    concat_ws(' ', prefix, nullif(other_variant, ''), suffix) AS other_variant,
    CASE WHEN NOT takes_right THEN right_context END AS right_context,
    tags,
    other_tags,
    sentence,
    other_sentence,
    is_only_difference
FROM needs;
