-- One row is a possible key rule that was scored. Its wordings are folded.
-- @pair_id Number of the link within its language, as in feature_values.
-- @major The words that a key would have for the minor wording; empty where it is dropped.
-- @confidence The chance that two sentences that differ only in this way say the same.
-- Parameters: lang
CREATE TABLE key_links AS
SELECT lang, link_id AS pair_id, evidence.left_context, minor, major, evidence.right_context,
    round(1 / (1 + exp(-score)), 4) AS confidence
FROM key_evidence AS evidence
JOIN (FROM scores WHERE lang = getvariable('lang') AND task = 'keys') AS scored ON scored.pair_id = link_id;
