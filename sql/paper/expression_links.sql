-- One row is a co-occurring pair, seen from one of its two expressions.
-- Parameters: lang
CREATE TEMP TABLE expression_links AS
SELECT
    unnest([expression_a, expression_b]) AS expression,
    unnest([expression_b, expression_a]) AS neighbour,
    unnest([variant_a, variant_b]) AS variant,
    unnest([variant_b, variant_a]) AS other_variant,
    unnest([frequency_a, frequency_b]) AS frequency,
    left_context,
    right_context,
    support
FROM cooccurring_pairs
WHERE lang = getvariable('lang');
