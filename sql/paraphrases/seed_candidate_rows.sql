-- One row is a pair as seed_candidates stores it, with the translations that gave it.
-- Parameters: lang, pivots
CREATE TEMP VIEW seed_candidate_rows AS
WITH entries AS MATERIALIZED (
    FROM pivot_entries
    WHERE phrase_key IN (SELECT unnest([key_a, key_b]) FROM similar_pairs)
),
terms AS MATERIALIZED (
    SELECT pair.phrase_key, paraphrase_key, a.translation_key, a.p_translation * b.p_phrase AS term
    FROM similar_pairs AS pair
    JOIN entries AS a USING (phrase_key)
    JOIN entries AS b ON hash(b.phrase_key, b.translation_key) = hash(paraphrase_key, a.translation_key)
    QUALIFY row_number() OVER (PARTITION BY pair.phrase_key, paraphrase_key ORDER BY term DESC, a.translation_key) <= 3
),
spellings AS (
    SELECT DISTINCT hash(target_lang, target) AS translation_key, target
    FROM usable_phrase_pairs
    WHERE translation_key IN (SELECT translation_key FROM terms)
),
evidence AS (
    SELECT phrase_key, paraphrase_key, list(target ORDER BY term DESC, target) AS translations
    FROM terms
    JOIN spellings USING (translation_key)
    GROUP BY ALL
)
SELECT
    getvariable('lang') AS lang,
    array_to_string(words, ' ') AS phrase,
    array_to_string(other_words, ' ') AS paraphrase,
    score,
    least(piv_prob, 1) AS piv_prob,
    least(reverse_piv_prob, 1) AS reverse_piv_prob,
    cos_sim,
    coalesce(support, bit_count(pivot_bits)) AS support,
    list_filter(getvariable('pivots'), lambda name, position: get_bit(pivot_bits, position::INTEGER - 1) = 1) AS pivots,
    translations
FROM similar_pairs
JOIN evidence USING (phrase_key, paraphrase_key);
