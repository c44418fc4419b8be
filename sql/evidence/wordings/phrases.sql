-- One row is a truecased spelling of a requested wording: that of a candidate pair, or any that differs in its first two
-- words.
CREATE TEMP TABLE phrases AS
WITH first_spellings AS (
    SELECT wording_id, [spelling] || tokens[2:] AS tokens
    FROM (SELECT wording_id, string_split(wording, ' ') AS tokens FROM requested_wordings)
    JOIN vocabulary ON word = tokens[1]
),
spellings AS (
    FROM first_spellings WHERE len(tokens) = 1
    UNION
    SELECT wording_id, [tokens[1], spelling] || tokens[3:] FROM first_spellings JOIN vocabulary ON word = tokens[2]
    UNION
    SELECT wording_id, string_split(candidate.wording, ' ')
    FROM frequent_candidates AS candidate JOIN requested_wordings ON requested_wordings.wording = lower(candidate.wording)
)
SELECT (row_number() OVER (ORDER BY tokens))::INTEGER AS phrase_id, wording_id, array_to_string(tokens, ' ') AS phrase,
    tokens
FROM spellings;
