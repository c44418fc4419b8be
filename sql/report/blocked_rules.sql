-- One row is a mined rule that a decision has blocked.
CREATE TEMP TABLE blocked_rules AS FROM rules LIMIT 0;
