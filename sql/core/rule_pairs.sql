-- One row is a pair of wordings that has rules. Its rules differ only in their contexts.
-- @rules Rows in rules.
-- @pos The commonest part of speech of the minor wording; NULL when untagged.
-- @support The greatest support of its rules.
-- @confidence The greatest confidence of its rules.
-- @is_context_free Whether one of them names no context.
CREATE VIEW rule_pairs AS
SELECT
    lang, minor, major, count(*) AS rules, mode(pos ORDER BY pos) AS pos, max(support) AS support,
        max(confidence) AS confidence,
    bool_or(left_context IS NULL AND right_context IS NULL) AS is_context_free
FROM rules
GROUP BY lang, minor, major;
