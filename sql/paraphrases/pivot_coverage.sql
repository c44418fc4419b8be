-- One row is a phrase, the number of pivot languages that translate it, and its PivProb to itself.
-- Parameters: pivots
CREATE TEMP TABLE pivot_coverage AS
SELECT
    hash(string_split(source, ' ')) AS phrase_key,
    count(DISTINCT list_position(getvariable('pivots'), target_lang))::INTEGER AS pivot_count,
    sum(p_source_given_target * p_target_given_source) / pivot_count AS self_prob
FROM usable_phrase_pairs
GROUP BY phrase_key;
