-- One row is two phrases that share a translation; key_a < key_b.
-- Parameters: pivots
CREATE TEMP TABLE pivoted_pairs AS
SELECT
    key_a,
    key_b,
    sum(a_to_b)::FLOAT AS a_to_b,
    sum(b_to_a)::FLOAT AS b_to_a,
    bitstring_agg(pivot_no, 1::USMALLINT, len(getvariable('pivots'))::USMALLINT) AS pivot_bits,
    -- No sum: one sentence gives many translations that differ by a word at the edge.
    (max(support) + bit_count(pivot_bits) - 1)::FLOAT AS support
FROM shared_translations
GROUP BY key_a, key_b;
