-- One row is a deviation from a term's usual translation, with the probability that a reviewer would change it. A word
-- that is inconsistent in one message mostly is in the others, so the log odds are averaged with those of its best one.
CREATE TEMP TABLE term_scores AS
SELECT
    * EXCLUDE (features, score),
    round(1 / (1 + exp(-(score + max(score) OVER (PARTITION BY lang, term, stem)) / 2)), 2) AS confidence
FROM referenced_deviations JOIN (SELECT pair_id, score FROM scores WHERE task = 'terms') USING (pair_id);
