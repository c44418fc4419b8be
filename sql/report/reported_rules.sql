-- One row is a rule that the report shows: a selected one, or a blocked one that meets the same conditions.
CREATE TEMP TABLE reported_rules AS FROM rules LIMIT 0;
