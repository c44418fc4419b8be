-- One row is an n-gram with the ids of its context and its suffix, 0 being the empty one. Ids follow the order of
-- length, context and last word.
-- Parameters: lm_order
CREATE TEMP TABLE lm_nodes AS
WITH numbered AS MATERIALIZED (
    SELECT n, packed, count, (row_number() OVER (ORDER BY packed))::INTEGER AS ngram_id
    FROM lm_counts
)
SELECT
    ngram.n,
    ngram.ngram_id,
    coalesce(context.ngram_id, 0) AS context_id,
    coalesce(suffix.ngram_id, 0) AS suffix_id,
    (ngram.packed & 2097151::UHUGEINT)::INTEGER AS word_id,
    ngram.count,
    if(ngram.count = 0, 0, discounts[least(ngram.count, 3)]) AS discount
FROM numbered AS ngram
JOIN lm_discounts USING (n)
LEFT JOIN (FROM numbered WHERE n < getvariable('lm_order')) AS context ON context.packed = ngram.packed >> 21
LEFT JOIN (FROM numbered WHERE n < getvariable('lm_order')) AS suffix
    ON suffix.packed = ngram.packed & ((1::UHUGEINT << (21 * (ngram.n - 1))::UHUGEINT) - 1::UHUGEINT);
