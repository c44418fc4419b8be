-- One row is a rule of the chosen method (method_rules), with the sentence pairs that show it
-- (method_evidence).
-- Pairs in the rule's own context come first; where there are none, pairs from any context stand in.
-- Parameters: lang
CREATE TEMP TABLE evidenced_rules AS
WITH shown AS MATERIALIZED (
    SELECT * REPLACE (coalesce(left_context, '') AS left_context, coalesce(right_context, '') AS right_context)
    FROM method_evidence
    SEMI JOIN method_rules ON variant = minor AND other_variant = evidence_variant
),
examples AS (
    SELECT
        variant,
        other_variant,
        left_context,
        right_context,
        list_sort(list(DISTINCT pivot_lang)) AS pivots,
        arg_min(
            {'group_id': group_id, 'minor_sentence': sentence, 'major_sentence': other_sentence},
            (NOT is_only_difference, length(sentence), sentence, other_sentence, group_id),
            5
        ) FILTER (is_first_telling) AS examples
    FROM (
        SELECT *, 1 = row_number() OVER (
            PARTITION BY left_context, variant, other_variant, right_context, sentence
            ORDER BY NOT is_only_difference, group_id, other_sentence
        ) AS is_first_telling
        FROM shown
    )
    GROUP BY variant, other_variant, CUBE (left_context, right_context)
),
usual_tags AS (
    SELECT variant, other_variant, arg_min(tags, (-uses, tags)) AS pos
    FROM (SELECT variant, other_variant, tags, count(*) AS uses FROM shown WHERE tags IS NOT NULL GROUP BY ALL)
    GROUP BY ALL
)
SELECT
    md5(concat_ws(chr(9), getvariable('lang'), coalesce(rule.left_context, ''), minor, major, rule.right_context))[:12]
        AS rule_id,
    rule.*,
    pos,
    coalesce(here.pivots, anywhere.pivots, rule.phrase_pivots) AS pivots,
    coalesce(here.examples, anywhere.examples) AS examples
FROM method_rules AS rule
LEFT JOIN usual_tags ON usual_tags.variant = minor AND usual_tags.other_variant = evidence_variant
LEFT JOIN examples AS here
    ON here.variant = minor AND here.other_variant = evidence_variant
    AND here.left_context IS NOT DISTINCT FROM rule.left_context
    AND here.right_context IS NOT DISTINCT FROM rule.right_context
LEFT JOIN (FROM examples WHERE left_context IS NULL AND right_context IS NULL) AS anywhere
    ON anywhere.variant = minor AND anywhere.other_variant = evidence_variant;
