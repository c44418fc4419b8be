-- One row links a term of a unit's source to a stem of its translation. Pairs are scored by their Dice coefficient, and
-- after a first linking by that of their links, which removes the stems that merely accompany a translation. Cognates
-- and loanwords count more.
CREATE TEMP TABLE word_links AS
WITH associations AS MATERIALIZED (
    SELECT term_id, stem_id, pair_count,
        CASE WHEN unicode(term) = unicode(stem) THEN if(length(term) > 3 AND jaro_winkler_similarity(term,
            stem) > 0.85, 6, 2) ELSE 2 END
            / (term_frequency + stem_frequency + 1) AS weight
    FROM (SELECT term_id, stem_id, count(*) AS pair_count FROM token_pairs GROUP BY ALL)
    JOIN target_stems USING (stem_id)
    JOIN locale_terms USING (lang, term_id)
),
by_cooccurrence AS MATERIALIZED (
    SELECT unit_id, term_id, stem_id, (1e6 * pair_count * weight * prior)::INTEGER AS score
    FROM token_pairs JOIN associations USING (term_id, stem_id)
),
link_counts AS MATERIALIZED (
    SELECT term_id, stem_id, count(*) AS link_count FROM mutual_best_of('by_cooccurrence') GROUP BY ALL
),
by_links AS MATERIALIZED (
    SELECT unit_id, term_id, stem_id, (1e6 * (coalesce(link_count, 0) + 0.15 * pair_count) * weight * prior)::INTEGER
        AS score
    FROM token_pairs JOIN associations USING (term_id, stem_id) LEFT JOIN link_counts USING (term_id, stem_id)
)
FROM competitive_links_of('by_links');
