-- One row is a wording and one that says no more than it: itself, another form of it, or a form of a part of it.
CREATE TEMP TABLE related_wordings AS
WITH known AS MATERIALIZED (
    SELECT wording_id, wording, regexp_split_to_array(wording, '[ -]') AS parts
    FROM wordings
    SEMI JOIN inflectional_variants USING (wording_id)
),
pieces AS (
    SELECT wording_id, array_to_string(parts[head:tail], ' ') AS wording
    FROM known, range(1, 5) AS heads (head), range(1, 5) AS tails (tail)
    WHERE head <= tail AND tail <= len(parts) AND tail - head + 1 < len(parts)
    UNION
    SELECT wording_id, unnest(string_split(wording, ' ') || [wording]) FROM known
)
SELECT DISTINCT pieces.wording_id, inflections.other_id
FROM pieces
JOIN known AS part USING (wording)
JOIN inflectional_variants AS inflections ON inflections.wording_id = part.wording_id;
