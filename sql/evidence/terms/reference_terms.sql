-- One row is a term in a reference locale, with its usual translation and the nouns within two words of it.
-- Parameters: reference_langs
CREATE TEMP TABLE reference_terms AS
WITH neighbours AS (
    SELECT source_id, one.term_id, other.term AS neighbour
    FROM source_terms AS one JOIN source_terms AS other USING (source_id)
    WHERE one.is_content AND other.is_noun AND abs(one.source_index - other.source_index) BETWEEN 1 AND 2
),
by_term AS (
    SELECT lang, term_id, list(DISTINCT neighbour) AS adjacent_nouns
    FROM project_units JOIN neighbours USING (source_id)
    WHERE list_contains(getvariable('reference_langs'), lang)
    GROUP BY ALL
)
SELECT lang, term, source_term, term_frequency, noun_share, stem AS usual_stem,
    coalesce(adjacent_nouns, []) AS adjacent_nouns
FROM usual_translations
JOIN (SELECT stem_id AS usual_stem_id, stem FROM target_stems) USING (usual_stem_id)
JOIN locale_terms USING (lang, term_id)
LEFT JOIN by_term USING (lang, term_id)
WHERE list_contains(getvariable('reference_langs'), lang);
