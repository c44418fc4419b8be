-- One row is the score of something that a task scores, or of one part of a rule.
-- @score The sum of its weighted features, in log-odds.
CREATE VIEW scores AS
SELECT lang, task, pair_id, part, left_context, right_context, sum(term)::DOUBLE AS score
FROM weighted_features
GROUP BY lang, task, pair_id, part, left_context, right_context;
