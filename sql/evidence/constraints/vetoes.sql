-- One row is a named reason why one part of a possible rule is refused, whatever its score.
-- @pair_id The pair, as in wording_pairs; NULL where screening stopped it before it was numbered.
-- @minor The rarer wording or, where screening stopped the pair, either.
-- @major The other.
-- @veto The reason.
CREATE VIEW vetoes AS
WITH of_pair AS (
    SELECT
        lang,
        pair_id,
        -- After a noun, 's may be a possessive. In a question the subject comes next, and shows nothing.
        is_expansion AND ends_ambiguously AND (NOT starts_closed OR 3 * minor_questions > minor_uses)
            AS "its clitic has no sure reading",
        -- 弟 and 兄 are both "brother", but only one is "younger" and only one is "older".
        overlap > 0.9 AND discriminativeness > 0.04 AND NOT (is_respelling OR is_expansion) AND review_decision IS NULL
            AS "co-hyponyms, each with a translation of its own",
        sentence_pairs < 3 AND corpora = 1 AND seed_score IS NULL AND NOT (is_respelling OR is_expansion)
            AND review_decision IS NULL AS "may be one translator's slip",
        -- After a noun or a pronoun, "that" may start a relative clause.
        drops_complementizer AND (starts_closed OR regexp_matches(minor, '^\p{Lu}') OR 10 * determiner_uses > minor_uses)
            AS "may drop a relative pronoun",
        review_decision = 'block' AS "blocked in review"
    FROM wording_pairs
    JOIN pair_evidence USING (lang, pair_id)
    JOIN (SELECT lang, pair_id, determiner_uses FROM side_evidence WHERE side = 'left') USING (lang, pair_id)
),
of_side AS (
    SELECT
        lang,
        pair_id,
        side,
        neighbour,
        -- A small corpus shows one sense of a word and hides the others.
        neighbour IS NULL AND text_size < 50000 AS "too little text for a wildcard context",
        here.major_uses = 0 AND usual_ratio * here.minor_uses >= 3 AS "the standard is never seen here",
        -- "Don't you know?" is not "Do not you know?"
        -- That holds even where a few old-fashioned questions have the full form. "What're" may become "what are".
        is_expansion AND 2 * here.minor_questions > here.minor_uses
            AND (NOT contains(minor, ' ''') OR 2 * here.major_questions <= here.major_uses) AS "inverts a question",
        is_expansion AND ends_ambiguously AND side = 'right'
            AND (reading_uses < 3 + 20 * other_reading_uses OR is_uninformative)
            AS "the next word does not show the reading",
        -- In "know that he came", "that" only links. In "know that" and "know that now", it is the object.
        drops_complementizer AND side = 'right' AND NOT starts_clause AS "drops an object",
        drops_complementizer AND side = 'left' AND word_kind = 'determiner' AS "may drop a relative pronoun",
        -- A capital at the head of a sentence hides a name (Woods), and a word of kinship with no determiner is one.
        side = 'left' AND NOT (is_respelling OR is_expansion) AND regexp_full_match(minor, '\p{Ll}+') AND pos = 'NOUN'
            AND (neighbour = '<s>' OR (is_also_name AND word_kind IS DISTINCT FROM 'determiner')) AS "may be a name",
        -- In "the kids of the goat", the sense depends on a noun that no context sees.
        side = 'right' AND word_kind = 'genitive' AND pos = 'NOUN' AND NOT is_respelling AND here.agreeing_pairs < 2
            AS "its complement may select another sense",
        -- In "more costly and difficult", the word that rules out "hard" is before the other conjunct.
        side = 'left' AND word_kind = 'coordinator' AND has_grammar_mismatch AND NOT (is_respelling OR is_expansion)
            AS "agrees with a word before the conjunction"
    FROM neighbour_evidence AS here
    JOIN wording_pairs USING (lang, pair_id)
    JOIN (SELECT lang, pair_id, side, has_grammar_mismatch FROM side_evidence) USING (lang, pair_id, side)
    JOIN (SELECT lang, pair_id, usual_ratio FROM pair_evidence) USING (lang, pair_id)
),
weighed AS (
    SELECT lang, pair_id, 'pair' AS part, NULL::VARCHAR AS left_context, NULL::VARCHAR AS right_context, veto
    FROM of_pair UNPIVOT (holds FOR veto IN (COLUMNS(* EXCLUDE (lang, pair_id))))
    WHERE holds
    UNION ALL
    SELECT
        lang, pair_id, side, CASE side WHEN 'left' THEN neighbour END, CASE side WHEN 'right' THEN neighbour END, veto
    FROM of_side UNPIVOT (holds FOR veto IN (COLUMNS(* EXCLUDE (lang, pair_id, side, neighbour))))
    WHERE holds
)
SELECT lang, pair_id, minor, major, part, left_context, right_context, veto
FROM weighed
JOIN wording_pairs USING (lang, pair_id)
UNION ALL
SELECT lang, NULL, wording, other, 'pair', NULL, NULL, veto
FROM screened_pairs
WHERE veto IS NOT NULL;
