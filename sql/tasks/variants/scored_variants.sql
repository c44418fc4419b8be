-- One row is a plausible pair with its confidence. Its rank score grows with the uses that choosing a standard would
-- change, and falls with its length.
-- Parameters: lang
CREATE TEMP TABLE scored_variants AS
SELECT
    variant_candidates.*,
    confidence,
    confidence ** 2 * ln(1 + least(uses, other_uses)) / sqrt(len(string_split(wording || ' ' || other, ' ')))
        AS rank_score
FROM variant_candidates
JOIN (SELECT pair_id, confidence FROM variant_pairs WHERE lang = getvariable('lang')) USING (pair_id)
WHERE confidence >= 0.3;
