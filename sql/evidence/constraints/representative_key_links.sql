-- One row is a link of key_evidence whose minimal pairs can speak for all uses of its wording. A label judges the
-- minimal pairs that exist, and a few of them say little of a frequent word: "in" is seldom "to".
CREATE TEMP VIEW representative_key_links AS
SELECT link_id
FROM key_evidence
WHERE CASE
    WHEN has_context THEN use_share * support >= 0.008
    WHEN failing_share >= 0.04 THEN false
    WHEN major = '' THEN use_share >= 0.05
    -- Function words take their sense from their neighbours.
    WHEN minor IN (FROM function_words) AND major IN (FROM function_words) THEN support >= 100 OR use_share >= 0.02
    ELSE use_share >= 0.005
END;
