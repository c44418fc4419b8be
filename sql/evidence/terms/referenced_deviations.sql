-- One row is a deviation from a term's usual translation, with the features that the reference locales add. They keep
-- their usual translation in a message that has the usual sense. `reference_ratio` is how often they have it in this
-- message, relative to all messages with the term.
CREATE TEMP TABLE referenced_deviations AS
WITH by_message AS (
    SELECT own.lang, unit_index, term, sum(has_usual) AS observed, sum(usual_share) AS expected, count(*) AS locale_count
    FROM term_deviations AS own JOIN reference_uses AS other USING (message_id, term)
    WHERE split_part(other.lang, '-', 1) <> split_part(own.lang, '-', 1)
    GROUP BY ALL
),
-- Other locales borrow a term of the product.
borrowings AS (
    SELECT term, avg((jaro_winkler_similarity(term, usual_stem) > 0.85)::INTEGER)
        AS loan_share FROM reference_terms GROUP BY ALL
),
joined AS (
    SELECT
        term_deviations.*, coalesce(observed / nullif(expected, 0), 1) AS reference_ratio,
            coalesce(loan_share, 0) AS loan_share,
        coalesce(observed, 0) AS observed, coalesce(expected, 0) AS expected, coalesce(locale_count, 0) AS locale_count
    FROM term_deviations LEFT JOIN by_message USING (lang, unit_index, term) LEFT JOIN borrowings USING (term)
)
SELECT
    (row_number() OVER ())::INTEGER AS pair_id,
    * EXCLUDE (features, observed, expected, locale_count, loan_share),
    struct_insert(
        features,
        message_sense := least(1.3, (observed + 0.7) / (expected + 1)),
        group_sense := least(1.3, (sum(observed) OVER same_word + 0.7) / (sum(expected) OVER same_word + 1)),
        reference_agreement := (observed + 0.8) / (locale_count + 1),
        agreement_squared := ((observed + 0.8) / (locale_count + 1)) ** 2,
        term_consistency := (expected + 0.8) / (locale_count + 1),
        term_loan_share := loan_share
    ) AS features
FROM joined
WINDOW same_word AS (PARTITION BY lang, term, stem);
