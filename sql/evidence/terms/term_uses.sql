-- One row is a content term in the source of a unit, the stem that it is linked to, if any, and whether the translation
-- has the term's usual translation anywhere, also within a compound.
CREATE TEMP TABLE term_uses AS
WITH usual AS (SELECT DISTINCT lang, term_id, usual_stem_id, usual_stem FROM term_translations),
-- A cheap test comes first, since there are many pairs.
alike AS MATERIALIZED (
    SELECT DISTINCT term_id, stem_id, stem, usual_stem
    FROM token_pairs
    JOIN (SELECT stem_id, lang, stem, stem[:3] AS stem_start FROM target_stems) USING (stem_id)
    JOIN (SELECT *, usual_stem[:3] AS usual_start FROM usual) USING (lang, term_id)
    WHERE contains(stem, usual_start) OR contains(usual_stem, stem_start)
),
forms AS MATERIALIZED (FROM alike WHERE are_forms(stem, usual_stem) UNION ALL BY NAME SELECT term_id,
    stem_id FROM term_translations WHERE is_usual_form),
with_usual AS (SELECT DISTINCT unit_id, term_id FROM token_pairs SEMI JOIN forms USING (term_id, stem_id))
SELECT
    unit_id, lang, unit_index, message_id, source_id, term_id, stem_id, link_round, usual_stem_id,
    with_usual.unit_id IS NOT NULL OR (strlen(usual_stem) >= 4 AND contains(lower(text), usual_stem)) AS has_usual
FROM project_units
JOIN source_terms USING (source_id)
JOIN usual USING (lang, term_id)
LEFT JOIN word_links USING (unit_id, term_id)
LEFT JOIN with_usual USING (unit_id, term_id)
SEMI JOIN target_tokens USING (unit_id);
