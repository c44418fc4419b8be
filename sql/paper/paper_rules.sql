-- One row rewrites a minor expression to the major one of its cluster.
-- Its evidence is its own pair with the major expression or, where only a chain joins them, its strongest pair.
-- Parameters: lang
CREATE TEMP TABLE paper_rules AS
WITH members AS (FROM clusters WHERE lang = getvariable('lang'))
SELECT
    minor.left_context,
    minor.variant AS minor,
    major.variant AS major,
    minor.right_context,
    []::VARCHAR[] AS avoid_left,
    []::VARCHAR[] AS avoid_right,
    link.support,
    minor.frequency AS minor_frequency,
    major.frequency AS major_frequency,
    CASE WHEN link.neighbour = major.expression THEN least(1, link.support / minor.frequency) ELSE 0 END AS confidence,
    link.other_variant AS evidence_variant,
    []::VARCHAR[] AS phrase_pivots,
    []::VARCHAR[] AS phrase_translations
FROM members AS minor
JOIN members AS major ON major.cluster_id = minor.cluster_id AND major.is_major AND NOT minor.is_major
JOIN expression_links AS link ON link.expression = minor.expression
QUALIFY 1 = row_number() OVER (
    PARTITION BY minor.expression ORDER BY link.neighbour = major.expression DESC, link.support DESC, link.neighbour
);
