-- One row is a line of the review that the run was given: block or prefer, for one direction of a pair.
-- A review spells its wordings as rules do, and a segmenter may have cut one in several ways.
-- Parameters: review_decisions
CREATE TEMP TABLE review_decisions AS
WITH lines AS (SELECT unnest(getvariable('review_decisions')::VARCHAR[][]) AS line),
named AS MATERIALIZED (
    SELECT wording, spell(wording) AS spelled
    FROM (SELECT variant AS wording FROM whole_variations UNION SELECT wording FROM phrase_table_pairs)
    WHERE replace(wording, ' ', '') IN (SELECT replace(unnest(line[:2]), ' ', '') FROM lines)
)
SELECT minor.wording, major.wording AS other, line[3] AS review_decision
FROM lines
JOIN named AS minor ON minor.spelled = line[1]
JOIN named AS major ON major.spelled = line[2];
