-- One row is two wordings that stand for each other in some group, in any contexts, in a phrase table or in a
-- project's terms.
-- Wordings with digits or punctuation, or that start with a clitic, are no candidates.
-- @wording The one that sorts first, as words separated by spaces.
-- @other The other.
-- @changes_pos Whether two single words mostly have different parts of speech there; NULL when that is unknown.
-- @pivots Pivots of the groups in which they stand for each other.
-- Parameters: lang
CREATE TABLE candidate_pairs AS
WITH sources AS (SELECT group_id, sentence, corpus FROM ss_members WHERE lang = getvariable('lang')),
exchanges AS (
    SELECT *, false AS is_extension FROM whole_variations
    UNION ALL
    SELECT * REPLACE (variant || ' ' || right_context AS variant, other_variant || ' ' || right_context
        AS other_variant), true
    FROM (FROM whole_variations SEMI JOIN function_words ON word = lower(right_context))
    WHERE NOT contains(variant || other_variant, ' ')
),
grouped AS (
    SELECT
        variant AS wording,
        other_variant AS other,
        count(DISTINCT group_id) AS support,
        -- One sentence that is translated alike with many others, or in many pivots, is still one piece of evidence.
        least(support, count(DISTINCT sentence), count(DISTINCT other_sentence)) AS sentence_pairs,
        count(DISTINCT corpus) AS corpora,
        list_sort(list_distinct(list(pivot_lang))) AS group_pivots,
        bool_and(is_extension) AS is_extension,
        avg((tags <> other_tags)::INTEGER) FILTER (NOT contains(variant || other_variant, ' ')) > 0.5 AS changes_pos
    FROM exchanges
    JOIN sources USING (group_id, sentence)
    WHERE variant < other_variant
    GROUP BY ALL
)
SELECT
    getvariable('lang') AS lang,
    wording,
    other,
    coalesce(support, 0) AS support,
    coalesce(sentence_pairs, 0) AS sentence_pairs,
    coalesce(corpora, 0) AS corpora,
    coalesce(group_pivots, []) AS pivots,
    changes_pos,
    coalesce(is_extension, shares_word, false) AS is_extension,
    coalesce(phrase_support, 0) AS phrase_support,
    coalesce(len(phrase.pivots), 0) AS phrase_pivots,
    mutual_prob,
    seed_score,
    coalesce(term_support, 0) AS term_support,
    coalesce(term_agreement, 0) AS term_agreement,
    (wording, other) IN (
        SELECT (least(wording, other), greatest(wording, other)) FROM review_decisions WHERE review_decision = 'prefer'
    ) AS is_preferred
FROM grouped
FULL JOIN (FROM phrase_table_pairs WHERE wording < other) AS phrase USING (wording, other)
FULL JOIN term_pairs USING (wording, other)
WHERE regexp_full_match(' ' || wording || ' ' || other, '( [''-]?\pL[\pL\pM''-]*)+')
    AND NOT is_clitic(split_part(wording, ' ', 1)) AND NOT is_clitic(split_part(other, ' ', 1));
