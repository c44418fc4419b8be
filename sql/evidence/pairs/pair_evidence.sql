-- One row sums a pair's evidence over its neighbours and pivots. Each pivot hides other distinctions, so each has a
-- say, by the uses that it translates.
-- @usual_ratio Major uses per minor use, beside the words where the two are known to be interchangeable.
-- @overlap Share of the minor wording's translations whose strongest feature is as typical of the major wording.
-- Parameters: lang
CREATE TABLE pair_evidence AS
WITH pooled AS (
    SELECT
        pair_id,
        sum(translated_uses)::BIGINT AS translated_uses,
        sum(supported_uses)::DECIMAL(18, 3) AS supported_uses,
        median(major_uses / minor_uses) FILTER (agreeing_pairs > 0) AS confirmed_ratio
    FROM neighbour_evidence
    WHERE lang = getvariable('lang') AND side = 'left'
    GROUP BY pair_id
),
weighted AS (
    SELECT
        pair_id,
        sum(overlapping_uses) / (sum(translated_uses) + 1) AS overlap,
        sum(COLUMNS(['discriminativeness', 'translation_concentration']) * translated_uses)
            / (sum(translated_uses) + 1) AS "\0"
    FROM pivot_evidence
    WHERE lang = getvariable('lang')
    GROUP BY pair_id
)
SELECT
    getvariable('lang') AS lang,
    pooled.* EXCLUDE (confirmed_ratio),
    least(greatest(1, coalesce(confirmed_ratio, major_uses / minor_uses)), major_uses / minor_uses) AS usual_ratio,
    coalesce(COLUMNS(['overlap', 'discriminativeness', 'translation_concentration']), 0) AS "\0"
FROM directed_pairs
JOIN pooled USING (pair_id)
LEFT JOIN weighted USING (pair_id);
