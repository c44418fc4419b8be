-- One row counts the uses of a rule's wording beside one word, and beside the next one out where there is one.
CREATE TEMP TABLE phrase_neighbours AS
SELECT phrase_id, side, neighbour, far_neighbour, count(*) AS uses, count(*) FILTER (is_question) AS questions
FROM (
    SELECT phrase_id, 'left' AS side, left_context AS neighbour, coalesce(far_left, '') AS far_neighbour, is_question
    FROM rule_occurrences
    UNION ALL
    SELECT phrase_id, 'right', right_context, coalesce(far_right, ''), is_question FROM rule_occurrences
)
GROUP BY ALL;
