-- One row is a rewrite that the filter applies: the mined rules, after a person's decisions.
-- @method Mining method (adaptive or paper), or added for a person's own rule, which matches in any case. A mined rule
-- that a prefer decision has changed is preferred.
CREATE TABLE rules (
    lang VARCHAR NOT NULL,
    rule_id VARCHAR NOT NULL,
    left_context VARCHAR,
    minor VARCHAR NOT NULL,
    major VARCHAR NOT NULL,
    right_context VARCHAR,
    avoid_left VARCHAR[] NOT NULL,
    avoid_right VARCHAR[] NOT NULL,
    pos VARCHAR,
    support BIGINT NOT NULL,
    minor_frequency BIGINT NOT NULL,
    major_frequency BIGINT NOT NULL,
    confidence DOUBLE NOT NULL,
    pivots VARCHAR[] NOT NULL,
    method VARCHAR NOT NULL
);
