-- One row is a rule as mining left it, before a person's decisions.
-- Parameters: lang, method
CREATE TABLE mined_rules AS
SELECT
    getvariable('lang') AS lang,
    rule_id,
    left_context,
    spell(minor) AS minor,
    spell(major) AS major,
    right_context,
    avoid_left,
    avoid_right,
    pos,
    support::BIGINT AS support,
    minor_frequency::BIGINT AS minor_frequency,
    major_frequency::BIGINT AS major_frequency,
    round(confidence, 4)::DOUBLE AS confidence,
    pivots,
    getvariable('method') AS method
FROM evidenced_rules;
