-- One row is a part of speech, and the share of a language's rules that replace such a word (the paper's table 3).
-- A rule counts for each part of speech in its minor wording, so shares add up to more than 100.
-- @pos A universal part of speech.
-- @rules Rules that replace such a word. A pair of wordings has one for each context.
-- @percent Their share of all the language's rules.
-- @pairs Pairs of wordings that replace such a word.
-- @pair_percent Their share of all the language's pairs.
CREATE VIEW pos_stats AS
WITH parts AS (
    SELECT
        lang, minor, major, unnest(list_distinct(string_split(pos, ' '))) AS pos,
            count(*) OVER (PARTITION BY lang) AS total,
        count(DISTINCT (minor, major)) OVER (PARTITION BY lang) AS pair_total
    FROM rules
)
SELECT
    lang, pos, count(*) AS rules, 100 * count(*) / total AS percent, count(DISTINCT (minor, major)) AS pairs,
    100 * count(DISTINCT (minor, major)) / pair_total AS pair_percent
FROM parts
GROUP BY lang, pos, total, pair_total;
