-- One row is a content term and a stem that it is linked to in a locale. The usual one has the most links, with those
-- of its other forms. `is_usual_form` is true for it and for those forms.
CREATE TEMP TABLE term_translations AS
WITH counted AS MATERIALIZED (
    SELECT lang, term_id, stem_id, stem, is_function_word, stem_frequency, count(*) AS link_count
    FROM word_links JOIN target_stems USING (stem_id)
    SEMI JOIN (FROM locale_terms WHERE is_content) USING (lang, term_id)
    GROUP BY ALL
),
leading_stems AS MATERIALIZED (
    FROM counted WHERE NOT is_function_word
    QUALIFY row_number() OVER (PARTITION BY lang, term_id ORDER BY link_count DESC, stem_id) <= 4
),
usual AS (
    SELECT lang, term_id, own.stem_id AS usual_stem_id, own.stem AS usual_stem
    FROM leading_stems AS own JOIN leading_stems AS other USING (lang, term_id)
    WHERE are_forms(own.stem, other.stem)
    GROUP BY lang, term_id, own.stem_id, own.stem, own.link_count
    QUALIFY row_number() OVER (PARTITION BY lang, term_id ORDER BY sum(other.link_count) DESC, own.link_count DESC,
        own.stem_id) = 1
)
SELECT *, are_forms(stem, usual_stem) AS is_usual_form FROM counted JOIN usual USING (lang, term_id);
