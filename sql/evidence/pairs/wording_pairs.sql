-- One row is a pair of wordings that passed screening. It points from the rarer wording to the more frequent one, or
-- from a contraction to its full form: writing out cannot break a sentence as contracting can ("Yes, I'm").
-- A review that prefers the rarer wording turns a pair round.
-- @pair_id Number of the pair within its language.
-- @minor_uses Occurrences of the minor wording, in distinct sentences.
-- @major_uses Occurrences of the major wording, in distinct sentences.
-- @minor_questions Occurrences of the minor wording in questions.
-- @minor_variations Independent sentence pairs in which the minor wording stands against any partner.
-- @is_expansion Whether the major wording writes out a clitic of the minor one.
-- @drops_complementizer As in screened_pairs.
-- @pos As in screened_pairs.
-- @has_other_pos As in screened_pairs.
-- @review_decision What the run's review says of it: block, prefer or NULL.
-- @ends_ambiguously Whether the last word changes and is one like 's, whose sense only the next word shows.
-- @starts_closed Whether the minor wording's first word is in a closed class.
-- @is_also_name Whether the minor wording is a word that the corpus also has with a capital within a sentence: Dad.
-- @text_size Distinct sentences of the language, translated or not.
-- Parameters: lang
CREATE TABLE wording_pairs AS
WITH counted AS MATERIALIZED (SELECT phrase AS wording, tokens AS parts, uses, questions FROM phrase_counts),
screened AS MATERIALIZED (
    FROM frequent_candidates JOIN (FROM screened_pairs WHERE lang = getvariable('lang')) USING (wording, other)
),
name_like_words AS (
    SELECT lower(word) FROM mid_sentence_counts
    GROUP BY ALL
    HAVING 20 * sum(frequency) FILTER (is_name(word)) > sum(frequency)
),
closed_words AS (
    SELECT coalesce(list(word), []) AS every, coalesce(list(word) FILTER (is_ambiguous), []) AS ambiguous
    FROM word_classes
    WHERE lang = getvariable('lang')
)
SELECT
    lang,
    (row_number() OVER (ORDER BY minor.wording, major.wording))::INTEGER AS pair_id,
    minor.wording AS minor,
    major.wording AS major,
    minor.uses AS minor_uses,
    major.uses AS major_uses,
    minor.questions AS minor_questions,
    support,
    sentence_pairs,
    corpora,
    wording_variations AS minor_variations,
    phrase_support,
    phrase_pivots,
    seed_score,
    is_respelling,
    is_expansion,
    drops_complementizer,
    pos,
    has_other_pos,
    own_decision.review_decision,
    list_contains(ambiguous, minor.parts[-1]) AND minor.parts[-1] <> major.parts[-1] AS ends_ambiguously,
    list_contains(every, minor.parts[1]) AS starts_closed,
    minor.wording IN (FROM name_like_words) AS is_also_name,
    (SELECT count(*) FROM sentences) AS text_size
FROM screened
JOIN counted AS minor USING (wording)
JOIN counted AS major ON major.wording = screened.other
LEFT JOIN review_decisions AS own_decision ON own_decision.wording = minor.wording AND own_decision.other = major.wording
LEFT JOIN review_decisions AS reverse ON reverse.wording = major.wording AND reverse.other = minor.wording
CROSS JOIN closed_words
WHERE veto IS NULL AND CASE
    WHEN is_expansion THEN contains(minor.wording, '''')
    WHEN own_decision.review_decision = 'prefer' THEN true
    WHEN reverse.review_decision = 'prefer' THEN false
    ELSE (major.uses, minor.wording) > (minor.uses, major.wording)
END;
