-- One row is a named feature of something that a task scores. docs/scoring.md describes each.
CREATE TABLE feature_values (
    lang VARCHAR, task VARCHAR, pair_id INTEGER, part VARCHAR DEFAULT 'pair', left_context VARCHAR, right_context VARCHAR,
    feature VARCHAR, value FLOAT
);
