-- One row is a wording and another that it may join in a family. Each pair has both orders.
CREATE TEMP TABLE variant_links AS
WITH likely AS MATERIALIZED (
    SELECT
        unnest([wording_id, other_id]) AS wording_id,
        unnest([other_id, wording_id]) AS other_id,
        confidence,
        is_respelling,
        rank() OVER (ORDER BY rank_score DESC, wording, other) AS pair_rank
    FROM scored_variants
    WHERE confidence >= 0.5
),
-- "deleted | removed" and "delete all | remove all" only repeat "delete | remove".
repeats AS (
    SELECT pair.pair_rank
    FROM likely AS pair
    JOIN related_wordings AS one USING (wording_id)
    JOIN likely AS better ON better.wording_id = one.other_id AND better.pair_rank < pair.pair_rank
    SEMI JOIN related_wordings AS two ON two.wording_id = pair.other_id AND two.other_id = better.other_id
),
own AS (FROM likely ANTI JOIN repeats USING (pair_rank))
-- One wrong wording spoils a family, so only a sure link may add to a wording's best.
SELECT wording_id, other_id, confidence, is_respelling
FROM own
QUALIFY confidence >= 0.75 OR confidence = greatest(
    max(confidence) OVER (PARTITION BY wording_id), max(confidence) OVER (PARTITION BY other_id)
);
