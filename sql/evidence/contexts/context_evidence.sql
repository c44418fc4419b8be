-- One row is a left and a right word between which a pair's minor wording occurs, with the pair's evidence there.
-- A context that has it once and never has the major wording says nothing, and is left out.
-- @left_context The word before, or <s>.
-- @right_context The word after, or </s>.
-- Parameters: lang
CREATE TABLE context_evidence AS
SELECT
    getvariable('lang') AS lang,
    * REPLACE (agreeing_pairs::DECIMAL(18, 3) AS agreeing_pairs, supported_uses::DECIMAL(18, 3) AS supported_uses)
FROM context_counts
WHERE major_uses > 0 OR minor_uses > 1;
