-- One row is a rule of the report, with its examples. Two sentences that share several translations show once.
-- Where a person has turned the rule round, its examples turn too.
CREATE TEMP VIEW reported_evidence AS
WITH examples AS (
    SELECT
        rule_id,
        if(reported.major = mined.minor, [major_sentence, minor_sentence], [minor_sentence, major_sentence])
            AS sentences,
        arg_min([pivot_lang, translation], place) AS shared,
        min(place) AS first_place
    FROM rule_evidence
    JOIN reported_rules AS reported USING (lang, rule_id)
    JOIN mined_rules AS mined USING (lang, rule_id)
    GROUP BY ALL
)
SELECT rule_id, list(sentences || shared ORDER BY first_place) AS examples
FROM examples
GROUP BY rule_id;
