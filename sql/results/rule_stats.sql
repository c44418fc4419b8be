-- One row counts a language's rules (the paper's table 2).
-- @rewrites Rows in rules.
-- @clusters Distinct major expressions, contexts included: what the paper calls rules.
-- @expressions Major and minor expressions.
-- @expressions_per_cluster Their ratio.
-- @pairs Rows in rule_pairs.
CREATE VIEW rule_stats AS
SELECT
    lang,
    count(*) AS rewrites,
    count(DISTINCT (left_context, major, right_context)) AS clusters,
    rewrites + clusters AS expressions,
    expressions / clusters AS expressions_per_cluster,
    count(DISTINCT (minor, major)) AS pairs
FROM rules
GROUP BY lang;
