-- One row is a step of the adaptive method: what it leaves, and what would help where that is little.
-- Parameters: lang
CREATE TEMP TABLE adaptive_steps AS
SELECT 1 AS step_no, 'pairs of wordings' AS step, count(*) AS size,
    'Hardly any two wordings stand for each other. Load more text, or mine with --phrases.' AS advice
FROM candidate_pairs WHERE lang = getvariable('lang')
UNION ALL
SELECT 2, 'frequent', count(*) // 2,
    'Hardly any pair of wordings recurs in independent sentences. Load more text, or mine with --phrases.'
FROM frequent_candidates
UNION ALL
SELECT 3, 'past screening', count(*),
    'Most pairs change grammar or a name, which the pivots hide. Load a translation into another language.'
FROM wording_pairs WHERE lang = getvariable('lang')
UNION ALL
SELECT 4, 'co-occurring', count(*), 'Most pairs hold in too small a share of their uses. Load more text.'
FROM directed_pairs
UNION ALL
SELECT 5, 'confident in some context', count(DISTINCT pair_id),
    'Little of the evidence is strong enough to rewrite unasked. Load more text or more languages, or choose '
    || 'standards yourself with paranorm variants and paranorm prefer.'
FROM confident_rules;
