-- One row is a row of feature_values for one part of a possible rule.
-- Parameters: lang
CREATE TEMP VIEW rule_features AS
WITH pairs AS MATERIALIZED (
    FROM (SELECT getvariable('lang') AS lang, * FROM directed_pairs)
    JOIN pair_evidence USING (lang, pair_id)
    JOIN pair_statistics USING (pair_key)
    JOIN (SELECT pair_key, translation_cosine, translation_overlap, low_cosine FROM wording_comparisons) USING (pair_key)
),
of_pair AS (
    SELECT
        lang,
        pair_id,
        1::DOUBLE AS intercept,
        log_odds(supported_uses, translated_uses) AS translation_support,
        translation_cosine,
        translation_overlap,
        low_cosine,
        translation_concentration,
        minimal_pair_agreement,
        (sentence_pairs + 1) / (minor_variations + 2) AS substitution_probability,
        ln(1 + sentence_pairs) AS sentence_pair_count,
        1 / (corpora + phrase_pivots) AS few_corpora,
        (seed_score IS NOT NULL)::DOUBLE AS in_phrase_table,
        coalesce(seed_score, 0)::DOUBLE AS paraphrase_score,
        is_respelling::DOUBLE AS respelling,
        is_expansion::DOUBLE AS expansion,
        drops_complementizer::DOUBLE AS complementizer,
        (NOT contains(minor || major, ' ') AND (starts_with(minor, major) OR starts_with(major, minor)))::DOUBLE
            AS clipping,
        (contains(minor || major, ' ') AND NOT (drops_complementizer OR is_expansion))::DOUBLE AS multiword,
        (pos IS NOT DISTINCT FROM 'NOUN' AND NOT is_respelling)::DOUBLE AS noun,
        (pos IS NOT DISTINCT FROM 'ADV' AND NOT is_respelling)::DOUBLE AS adverb,
        has_other_pos::DOUBLE AS other_pos,
        (review_decision IS NOT DISTINCT FROM 'prefer')::DOUBLE AS reviewed
    FROM pairs
),
of_side AS (
    SELECT
        lang,
        pair_id,
        side,
        neighbour,
        (neighbour IS NULL)::DOUBLE AS unseen,
        unseen * ln((singleton_neighbours + 1) / (pair.minor_uses + 1)) AS unseen_rate,
        unseen * mismatch_uses / pair.minor_uses AS unseen_mismatches,
        unseen / sqrt(shared_neighbours + 1) AS unseen_few_shared,
        unseen * (NOT is_respelling AND NOT is_expansion)::INTEGER AS unseen_synonym,
        unseen_synonym * (side = 'right' AND pos IS NOT DISTINCT FROM 'NOUN')::INTEGER AS unseen_after_noun,
        shortfall(here.major_uses, usual_ratio * here.minor_uses) AS fit,
        (here.major_uses = 0)::INTEGER * (1 - exp(-usual_ratio * here.minor_uses)) AS major_absent,
        far_unseen_uses / (here.minor_uses + 1) AS far_mismatch,
        ln(1 + least(here.minor_uses, here.major_uses)) AS common_neighbour,
        local_shift(here.supported_uses, here.translated_uses, pair.supported_uses, pair.translated_uses)
            AS local_support,
        (here.agreeing_pairs / (here.agreeing_pairs + 1))::DOUBLE AS confirmed
    FROM neighbour_evidence AS here
    JOIN side_evidence USING (lang, pair_id, side)
    JOIN pairs AS pair USING (lang, pair_id)
),
of_both AS (
    SELECT
        lang,
        pair_id,
        left_context,
        right_context,
        shortfall(major_uses, usual_ratio * minor_uses) AS joint_fit,
        (major_uses > 0)::DOUBLE AS jointly_seen
    FROM context_evidence
    JOIN (SELECT lang, pair_id, usual_ratio FROM pairs) USING (lang, pair_id)
),
named AS (
    SELECT lang, pair_id, 'pair' AS part, NULL::VARCHAR AS left_context, NULL::VARCHAR AS right_context, feature, value
    FROM of_pair UNPIVOT (value FOR feature IN (COLUMNS(* EXCLUDE (lang, pair_id))))
    UNION ALL
    SELECT lang, pair_id, 'pair', NULL, NULL, name_pair(minor, major), 1 FROM pairs
    UNION ALL
    SELECT
        lang, pair_id, side, CASE side WHEN 'left' THEN neighbour END, CASE side WHEN 'right' THEN neighbour END,
        feature, value
    FROM of_side UNPIVOT (value FOR feature IN (COLUMNS(* EXCLUDE (lang, pair_id, side, neighbour))))
    UNION ALL
    SELECT lang, pair_id, 'both', left_context, right_context, feature, value
    FROM of_both UNPIVOT (value FOR feature IN (COLUMNS(* EXCLUDE (lang, pair_id, left_context, right_context))))
)
SELECT 'rules' AS task, * FROM named
WHERE abs(value) > 1e-9;
