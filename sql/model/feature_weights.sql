-- One row is the weight that a feature had when the language was mined. They come from db/training/weights.tsv.
-- @weight What one unit of the feature adds to the log-odds of the task's positive label.
-- Parameters: lang, weights
CREATE TABLE feature_weights AS
SELECT getvariable('lang') AS lang, fields[1] AS task, fields[2] AS feature, fields[3]::DOUBLE AS weight
FROM (SELECT string_split(unnest(string_split(getvariable('weights'), chr(10))), chr(9)) AS fields);
