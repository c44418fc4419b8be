-- One row is a phrase that occurs, with its occurrences and those of them that are in questions.
CREATE TEMP TABLE phrase_counts AS
FROM phrases
JOIN (SELECT phrase_id, count(*) AS uses, count_if(is_question)::BIGINT
    AS questions FROM occurrences GROUP BY ALL) USING (phrase_id);
