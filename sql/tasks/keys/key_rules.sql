-- One row is a mapping that matching keys apply to bare words: the mined ones, less those that a person has blocked.
-- @left_context The word that must come just before; <s> is the head of the text, and NULL is anything.
-- @minor The words that are replaced.
-- @major The words that the key has for them; empty where they are dropped.
-- @right_context The word that must come just after; </s> is the end of the text, and NULL is anything.
-- @support Pairs of sentences that differ only in this way, and share a translation.
-- @minor_frequency Occurrences of the minor wording in this context, in distinct sentences.
-- @major_frequency Occurrences of the major wording in this context, in distinct sentences.
-- @confidence From 0 to 1: the chance that two sentences that differ only in this way say the same.
CREATE TABLE key_rules (
    lang VARCHAR,
    rule_id VARCHAR,
    left_context VARCHAR,
    minor VARCHAR,
    major VARCHAR,
    right_context VARCHAR,
    support BIGINT,
    minor_frequency BIGINT,
    major_frequency BIGINT,
    confidence DOUBLE,
    pivots VARCHAR[],
    method VARCHAR
);
