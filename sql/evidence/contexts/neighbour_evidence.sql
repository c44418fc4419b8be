-- One row is a word seen beside a pair's minor wording, with the pair's evidence there.
-- The row whose neighbour is NULL stands for any other word.
-- @minor_questions Uses of the minor wording here that are in questions.
-- @major_questions The same for the major wording.
-- @far_unseen_uses Uses of the minor wording here whose next word out is never seen with the major wording.
-- @far_mismatches Those next words that are frequent enough to show that the major wording does not fit.
-- @reading_uses After an ambiguous clitic, the uses of this word after this full form of it.
-- @other_reading_uses Its uses after the other full forms.
-- @is_uninformative Whether the word classes say that this word leaves an ambiguous clitic's reading open.
-- @starts_clause Whether it is a name, or a word with which the language's profile says that clauses start.
-- @word_kind determiner, coordinator or genitive, as the profile lists them; grammar for another function word or
-- mark; otherwise NULL.
-- Parameters: clause_start, coordinators, determiners, genitive_markers, lang
CREATE TABLE neighbour_evidence AS
WITH translated AS (
    SELECT
        pair_id,
        side,
        neighbour,
        sum(minimal_pairs) AS minimal_pairs,
        sum(agreeing_pairs) AS agreeing_pairs,
        sum(translated_uses) AS translated_uses,
        sum(supported_uses) AS supported_uses
    FROM (
        SELECT *, unnest(['left', 'right']) AS side, unnest([left_context, right_context]) AS neighbour
        FROM context_counts
        WHERE minimal_pairs + translated_uses > 0
    )
    GROUP BY ALL
),
neighbours AS (
    FROM neighbour_counts
    UNION ALL
    SELECT pair_id, unnest(['left', 'right']), NULL, 0, 0, 0, 0, 0, [] FROM directed_pairs
)
SELECT
    getvariable('lang') AS lang,
    neighbours.*,
    coalesce(minimal_pairs, 0)::BIGINT AS minimal_pairs,
    coalesce(agreeing_pairs, 0)::DECIMAL(18, 3) AS agreeing_pairs,
    coalesce(translated_uses, 0)::BIGINT AS translated_uses,
    coalesce(supported_uses, 0)::DECIMAL(18, 3) AS supported_uses,
    coalesce(reading_uses, 0) AS reading_uses,
    coalesce(other_reading_uses, 0) AS other_reading_uses,
    (neighbour IN (SELECT word FROM word_classes WHERE lang = getvariable('lang') AND class = 'no cue')) IS TRUE
        AS is_uninformative,
    (is_name(neighbour) OR list_contains(getvariable('clause_start')::VARCHAR[], neighbour)) IS TRUE AS starts_clause,
    CASE
        WHEN list_contains(getvariable('determiners')::VARCHAR[], neighbour) THEN 'determiner'
        WHEN list_contains(getvariable('coordinators')::VARCHAR[], neighbour) THEN 'coordinator'
        WHEN list_contains(getvariable('genitive_markers')::VARCHAR[], neighbour) THEN 'genitive'
        WHEN shows_grammar(neighbour) THEN 'grammar'
    END AS word_kind
FROM neighbours
LEFT JOIN translated USING (pair_id, side, neighbour)
LEFT JOIN clitic_readings USING (pair_id, side, neighbour);
