-- One row is the candidate pairs of the language that are the same in lower case.
-- Parameters: lang
CREATE TEMP TABLE candidate_wordings AS
SELECT
    least(lower(pair.wording), lower(pair.other)) AS wording, greatest(lower(pair.wording), lower(pair.other)) AS other,
    sum(support)::BIGINT AS support, list_distinct(flatten(list(pivots))) AS group_pivots,
    max(phrase_support) AS phrase_support, coalesce(max(mutual_prob), 0) AS mutual_prob,
    sum(term_support)::BIGINT AS term_support, max(term_agreement) AS term_agreement
FROM candidate_pairs AS pair
WHERE lang = getvariable('lang') AND lower(pair.wording) <> lower(pair.other)
GROUP BY 1, 2;
