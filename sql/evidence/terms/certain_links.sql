-- One row is a link to a content word that co-occurrence alone confirms, directly or once the confirmed pairs of its unit
-- are removed. `is_fully_linked` is false if a term of the source has no link, so that the word may render that too.
CREATE TEMP TABLE certain_links AS
WITH unit_terms AS MATERIALIZED (
    SELECT DISTINCT unit_id, lang, term_id, is_content FROM project_units JOIN source_terms USING (source_id)
),
content_pairs AS MATERIALIZED (
    SELECT unit_id, lang, term_id, is_content, stem_id
    FROM unit_terms JOIN target_tokens USING (unit_id) WHERE NOT is_function_word
),
scored AS MATERIALIZED (
    SELECT unit_id, term_id, stem_id, pair_count / (term_frequency + stem_frequency) AS score
    FROM content_pairs
    JOIN (SELECT term_id, stem_id, count(*) AS pair_count FROM content_pairs GROUP BY ALL) USING (term_id, stem_id)
    JOIN (SELECT lang, term_id, term_frequency FROM locale_terms) USING (lang, term_id)
    JOIN (SELECT stem_id, stem_frequency FROM target_stems) USING (stem_id)
    WHERE is_content OR (pair_count > 1 AND (unit_id, term_id, stem_id) IN (SELECT (unit_id, term_id,
        stem_id) FROM word_links))
),
first_round AS MATERIALIZED (FROM dominant_pairs_of('scored')),
remaining AS MATERIALIZED (
    FROM scored ANTI JOIN first_round USING (unit_id, term_id) ANTI JOIN first_round AS other USING (unit_id, stem_id)
)
SELECT unit_id, term_id, stem_id,
    unit_id NOT IN (
        SELECT unit_id FROM unit_terms ANTI JOIN word_links USING (unit_id, term_id) WHERE is_content
    ) AS is_fully_linked
FROM (FROM first_round UNION ALL FROM dominant_pairs_of('remaining'))
SEMI JOIN word_links USING (unit_id, term_id, stem_id);
