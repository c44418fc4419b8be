-- One row is a screened key pair, from the higher rank to the lower. One minimal pair between two frequent wordings is
-- an accident, and is left out.
CREATE TEMP TABLE key_pairs AS
WITH ordered AS (
    SELECT is_suspected, support, if(a.rank > b.rank, a, b) AS own, if(a.rank > b.rank, b, a) AS others
    FROM screened_key_pairs JOIN key_wordings AS a ON a.phrase = wording JOIN key_wordings AS b ON b.phrase = other
)
SELECT
    (row_number() OVER (ORDER BY own.phrase, others.phrase))::INTEGER AS pair_id, own.phrase AS minor,
        others.phrase AS major,
    own.phrase_id AS minor_id, others.phrase_id AS major_id, own.uses AS minor_uses, others.uses AS major_uses,
        is_suspected
FROM ordered
WHERE support > 1 OR own.uses * if(others.phrase = '', own.uses, others.uses) <= 100000;
