-- One row is two compared wordings that are translated alike or spelled alike, and might be of one family.
CREATE TEMP TABLE similar_wordings AS
FROM wording_comparisons
WHERE is_comparable AND (
    -- Translators often keep two wordings apart, as with folder and directory, so groups can make up for the cosine.
    translation_cosine >= if(support >= 5 OR term_support > 0, 0.1, 0.3)
    -- A spelling may be too rare to compare. Han characters that sound like another word need evidence, though.
    OR (is_respelling AND (translation_cosine >= 0.1 OR NOT regexp_matches(wording || other, '\p{Han}')))
);
