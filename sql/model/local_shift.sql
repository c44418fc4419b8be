-- How far the log-odds of a hit in some context lie from those everywhere. Two trials at the overall rate are added, so
-- that a context with few trials moves little.
CREATE MACRO local_shift(hits, trials, all_hits, all_trials) AS
ln((hits + 2 * (all_hits + 1) / (all_trials + 2)) / (trials - hits + 2 - 2 * (all_hits + 1) / (all_trials + 2)))
    - ln((all_hits + 1) / (all_trials - all_hits + 1));
