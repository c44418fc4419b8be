-- One row is a pair and a pivot in which each wording may have a discriminative feature: one that is very typical of it,
-- and that the other's translations hardly ever have. 弟 has "younger", and 兄 has "older". A feature counts by its
-- excess, less 4 times the other wording's, and less what 2 more uses of that one could show.
CREATE TEMP TABLE discriminative_features AS
WITH both_ways AS (
    SELECT
        pair_id,
        unnest([true, false]) AS of_minor,
        unnest([minor_id, major_id]) AS own_id,
        unnest([major_id, minor_id]) AS other_id
    FROM directed_pairs
),
sizes AS (SELECT DISTINCT wording_id, pivot_lang, uses FROM typical_features),
strong_features AS MATERIALIZED (
    FROM both_ways
    JOIN typical_features ON wording_id = own_id
    WHERE together >= 4 AND lift > 15 AND excess > 0.01
),
margins AS (
    SELECT
        pair_id,
        own.pivot_lang,
        of_minor,
        own.excess - 4 * coalesce(other.excess, 0) - 2 / sizes.uses AS margin
    FROM strong_features AS own
    JOIN sizes ON sizes.wording_id = other_id AND sizes.pivot_lang = own.pivot_lang
    LEFT JOIN typical_features AS other ON other.wording_id = other_id AND other.feature_id = own.feature_id
)
SELECT
    pair_id,
    pivot_lang,
    least(greatest(0, max(margin) FILTER (of_minor)), greatest(0, max(margin) FILTER (NOT of_minor)))
        AS discriminativeness
FROM margins
GROUP BY ALL;
