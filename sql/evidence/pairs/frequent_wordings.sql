-- One row is a candidate pair that passes the frequency filter: min_support independent sentence pairs, or as much
-- support in a phrase table, or a review's word for it. Each pair has both orders.
-- A wording keeps its 25 best partners: "the" stands against thousands by chance, which would take quadratic time.
-- @wording One wording, as words separated by spaces.
-- @other Its partner.
-- @changes_pos As in candidate_pairs.
-- @pivots As in candidate_pairs.
-- @wording_variations Independent sentence pairs in which wording stands against any partner.
CREATE VIEW frequent_wordings AS
WITH both_orders AS (
    SELECT *, sum(sentence_pairs) OVER (PARTITION BY lang, wording)::BIGINT AS wording_variations
    FROM (
        SELECT * REPLACE (unnest([wording, other]) AS wording, unnest([other, wording]) AS other)
        FROM candidate_pairs WHERE NOT is_extension
    )
),
frequent AS MATERIALIZED (
    SELECT both_orders.*
    FROM both_orders
    JOIN mining_settings USING (lang)
    WHERE greatest(sentence_pairs, phrase_support) >= min_support OR is_preferred
    QUALIFY row_number() OVER (PARTITION BY lang, wording ORDER BY sentence_pairs + phrase_support DESC, other) <= 25
)
FROM frequent AS pair
SEMI JOIN frequent AS reverse
    ON reverse.lang = pair.lang AND reverse.wording = pair.other AND reverse.other = pair.wording;
