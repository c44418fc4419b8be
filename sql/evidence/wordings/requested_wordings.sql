-- One row is a wording, in lower case, whose occurrences are needed: a word, a side of a candidate pair, or a word that
-- is written as two. `is_comparable` is false for one that only a rule can have, such as a numeral.
-- Parameters: lang, numerals
CREATE TEMP TABLE requested_wordings AS
WITH words AS MATERIALIZED (SELECT word, sum(frequency) AS frequency FROM vocabulary GROUP BY ALL),
-- Words such as "the" stand for nothing else, and would be half of all occurrences.
commonest AS (
    SELECT word AS wording FROM words SEMI JOIN function_words USING (word)
    WHERE frequency > greatest(5000, (SELECT sum(frequency) FROM words) / 200)
),
halves AS (
    SELECT word[:head_length] AS head, ltrim(word[head_length + 1:], '-') AS tail
    FROM (SELECT word, unnest(range(2, least(16, length(word) - 1))) AS head_length FROM words)
),
proposed AS (
    SELECT word AS wording FROM words ANTI JOIN function_words USING (word) WHERE frequency > 1
    UNION
    FROM (
        SELECT unnest([wording, other]) AS wording FROM candidate_wordings
        WHERE support > 1 OR phrase_support > 0 OR term_support > 0
    )
    ANTI JOIN commonest USING (wording)
    UNION
    SELECT head || ' ' || tail FROM halves WHERE head IN (SELECT word FROM words) AND tail IN (SELECT word FROM words)
),
flagged AS (
    SELECT wording, true AS is_comparable, false AS is_screened
    FROM proposed
    WHERE regexp_full_match(wording, '\pL[\pL\pM''-]*( ''?\pL[\pL\pM''-]*)*') AND strlen(wording) > 1
        AND NOT is_clitic(split_part(wording, ' ', 1))
        AND NOT list_has_any(string_split(wording, ' '), getvariable('numerals')::VARCHAR[])
    UNION ALL
    SELECT lower(wording), false, true FROM screened_pairs WHERE lang = getvariable('lang') AND veto IS NULL
)
SELECT
    (row_number() OVER (ORDER BY wording))::INTEGER AS wording_id, wording,
    bool_or(is_comparable) AS is_comparable, bool_or(is_screened) AS is_screened
FROM flagged
GROUP BY wording;
