-- One row is a step of the paper method: what it leaves, and what would help where that is little.
-- Parameters: lang
CREATE TEMP TABLE paper_steps AS
SELECT 1 AS step_no, 'expression pairs' AS step, count(*) AS size,
    'Hardly any two sentences with one translation differ by just a short substitution. Load more text.' AS advice
FROM se_pairs WHERE lang = getvariable('lang')
UNION ALL
SELECT 2, 'frequent', count(*), 'Few expression pairs recur. Load more text, or lower --min-groups.'
FROM frequent_pairs WHERE lang = getvariable('lang')
UNION ALL
SELECT 3, 'co-occurring', count(*) // 2, 'Most frequent pairs hold in too small a share of their uses. See --min-ratio.'
FROM expression_links;
