-- One row is a requested wording that occurs, with its usual spelling and its content words. Two wordings have the same
-- `letters` when they differ only in hyphens, spaces or a spelling of the language's profile.
CREATE TEMP TABLE wordings AS
WITH counted AS MATERIALIZED (
    -- Messages give capitals to words that have none of their own.
    SELECT wording_id, sum(uses)::BIGINT AS uses, arg_max(phrase, (uses * if(is_name(phrase), 1, 4), phrase))
        AS usual_spelling
    FROM phrase_counts GROUP BY ALL
),
content_words AS (
    SELECT wording_id, list(word) AS content
    FROM (SELECT wording_id, unnest(string_split(wording, ' ')) AS word FROM requested_wordings)
    ANTI JOIN function_words USING (word)
    GROUP BY ALL
),
kept AS MATERIALIZED (
    SELECT * REPLACE (is_comparable AND uses > 1 AS is_comparable, coalesce(content, []) AS content)
    FROM requested_wordings JOIN counted USING (wording_id) LEFT JOIN content_words USING (wording_id)
    WHERE uses > 1 OR is_screened
)
SELECT *, letters_of(wording) AS letters FROM kept;
