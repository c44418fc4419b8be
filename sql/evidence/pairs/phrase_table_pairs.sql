-- One row is two short wordings that a phrase table translates alike; each pair has both orders. Without one there are none.
-- Parameters: lang, max_variants, pivots
CREATE TEMP TABLE phrase_table_pairs AS
WITH seeds AS MATERIALIZED (
    SELECT *, sqrt(piv_prob * reverse_piv_prob) AS mutual_prob, list_has_any(own, others) AS shares_word
    FROM (SELECT *, string_split(phrase, ' ') AS own, string_split(paraphrase, ' ') AS others FROM seed_candidates)
    WHERE lang = getvariable('lang') AND list_has_any(pivots, getvariable('pivots'))
        AND greatest(len(own), len(others)) <= getvariable('max_variants')
        -- Longer phrases share a translation by chance more often, so they need to do so more often.
        AND support >= 4 * (len(own) + len(others) - 2)
),
both_orders AS (
    SELECT phrase AS wording, paraphrase AS other, * FROM seeds
    UNION ALL
    SELECT paraphrase, phrase, * FROM seeds
)
SELECT wording, other, shares_word, mutual_prob, score AS seed_score, support AS phrase_support, pivots, translations
FROM both_orders
QUALIFY row_number() OVER (PARTITION BY wording, other ORDER BY score DESC, phrase) = 1;
