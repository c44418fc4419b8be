-- One row is two wordings that are scored as a rule or as variants, with the rarer one first.
CREATE TEMP TABLE weighed_pairs AS
WITH pairs AS (
    SELECT wording_id, other_id FROM variant_candidates
    UNION
    SELECT least(minor_id, major_id), greatest(minor_id, major_id) FROM directed_pairs
)
SELECT
    pair_key(pairs.wording_id, other_id) AS pair_key, least(a.uses, b.uses) AS rarer_uses,
    if(a.uses <= b.uses, a.wording_id, other_id) AS rarer_id, if(a.uses <= b.uses, other_id, a.wording_id) AS commoner_id,
    if(a.uses <= b.uses, b.usual_spelling, a.usual_spelling) AS commoner_spelling
FROM pairs JOIN wordings AS a USING (wording_id) JOIN wordings AS b ON b.wording_id = other_id;
