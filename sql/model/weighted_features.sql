-- One row is a term of a score: a feature times its weight.
-- @weight Its weight.
-- @term Their product, as a decimal, so that terms add up the same in any order.
CREATE VIEW weighted_features AS
SELECT feature_values.*, weight, (value * weight)::DECIMAL(12, 6) AS term
FROM feature_values
JOIN feature_weights USING (lang, task, feature);
