-- One row is two wordings that are a candidate pair, or have the same letters or the same strongest translation feature.
-- `translation_cosine` compares their translation profiles, as a mean over the pivots that translate both.
-- `translation_overlap` is the same over the roots of the weights, where a rare translation counts for more.
-- `low_cosine` is that of the pivots that keep the two apart best.
CREATE TEMP TABLE wording_comparisons AS
WITH comparable AS MATERIALIZED (FROM wordings WHERE is_comparable),
leading_features AS MATERIALIZED (
    SELECT wording_id, feature_id
    FROM translation_profiles
    JOIN comparable USING (wording_id)
    WHERE feature_rank = 1 AND comparable.uses >= 4 AND NOT contains(wording, ' ')
    -- Hundreds of rare words can have one feature, and comparing them all would take quadratic time.
    QUALIFY row_number() OVER (PARTITION BY feature_id ORDER BY comparable.uses DESC, wording_id) <= 12
),
proposed AS MATERIALIZED (
    SELECT a.wording_id, b.wording_id AS other_id
    FROM leading_features AS a JOIN leading_features AS b ON a.feature_id = b.feature_id AND a.wording_id < b.wording_id
    UNION
    SELECT a.wording_id, b.wording_id
    FROM comparable AS a JOIN comparable AS b ON a.letters = b.letters AND a.wording_id < b.wording_id
    UNION
    SELECT a.wording_id, b.wording_id
    FROM candidate_wordings AS pair
    JOIN wordings AS a ON a.wording = pair.wording
    JOIN wordings AS b ON b.wording = pair.other
),
sizes AS MATERIALIZED (SELECT wording_id, pivot_lang, uses, sum(weight) AS total FROM translation_profiles GROUP BY ALL),
cosines AS (
    SELECT
        proposed.*,
        a.pivot_lang,
        sum(a.weight * b.weight) AS cosine,
        sum(sqrt(a.weight * b.weight)) AS overlap
    FROM proposed
    JOIN translation_profiles AS a USING (wording_id)
    JOIN translation_profiles AS b ON b.wording_id = other_id AND b.feature_id = a.feature_id
    GROUP BY ALL
),
by_pivot AS (
    SELECT proposed.*, a.pivot_lang, ln(least(a.uses, b.uses)) AS weight, sqrt(a.total * b.total) AS breadth
    FROM proposed
    JOIN sizes AS a USING (wording_id)
    JOIN sizes AS b ON b.wording_id = other_id AND b.pivot_lang = a.pivot_lang
),
compared AS (
    SELECT
        wording_id,
        other_id,
        weighted_avg(coalesce(cosine, 0), weight) AS translation_cosine,
        weighted_avg(coalesce(overlap, 0) / breadth, weight) AS translation_overlap,
        count(*) AS pivots_compared,
        quantile_cont(coalesce(cosine, 0), 0.2) AS low_cosine,
        list(pivot_lang ORDER BY pivot_lang) FILTER (cosine > 0.5) AS pivots
    FROM by_pivot
    LEFT JOIN cosines USING (wording_id, other_id, pivot_lang)
    GROUP BY ALL
)
SELECT
    pair_key(proposed.wording_id, other_id) AS pair_key, proposed.*, a.wording, b.wording AS other,
    a.is_comparable AND b.is_comparable AS is_comparable,
    a.letters = b.letters AND NOT regexp_full_match(a.wording || b.wording, '\p{Han}+') AS is_respelling,
    round(coalesce(COLUMNS('^(translation_cosine|translation_overlap|low_cosine|mutual_prob|term_agreement)$'), 0), 6)
        AS "\0",
    coalesce(COLUMNS('^(pivots_compared|support|phrase_support|term_support)$'), 0) AS "\0",
    coalesce(compared.pivots, []) AS pivots, coalesce(group_pivots, []) AS group_pivots
FROM proposed
LEFT JOIN compared USING (wording_id, other_id)
JOIN wordings AS a USING (wording_id)
JOIN wordings AS b ON b.wording_id = other_id
LEFT JOIN candidate_wordings AS candidate ON candidate.wording = a.wording AND candidate.other = b.wording;
