-- The log-odds of a hit, after one more hit and one more miss (Laplace's rule).
CREATE MACRO log_odds(hits, trials) AS ln((hits + 1) / (trials - hits + 1));
