-- One row is two wordings that were scored for a family.
-- @pair_id Number of the pair within its language, as in feature_values.
-- @wording One wording, as running text.
-- @other The other.
-- @confidence The chance that a style guide could name one as the standard for the other.
-- Parameters: lang
CREATE TABLE variant_pairs AS
SELECT lang, pair_id, spell(spelling) AS wording, spell(other_spelling) AS other,
    round(1 / (1 + exp(-score)), 4) AS confidence
FROM variant_candidates
JOIN (FROM scores WHERE lang = getvariable('lang') AND task = 'variants') USING (pair_id);
