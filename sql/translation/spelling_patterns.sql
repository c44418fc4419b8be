-- One row is a pattern within words, such as geXt = Xen, and how far the words that fill it share their translations.
-- @shape A word in lower case and without accents, with X for its stem.
-- @other_shape The other word, likewise.
-- @stem_size Bytes of the stem, so that one Chinese character counts as three letters; 7 stands for more too.
-- @same_case Whether both words or neither are capitalized.
-- @word_pairs Number of pairs of words in the phrase table that fill the pattern.
-- @score From 0 to 1: the probability mass that such a pair's translations share, as a mean that distrusts few pairs.
-- Parameters: source_lang, target_lang
CREATE TABLE spelling_patterns AS
WITH cut AS MATERIALIZED (
    SELECT
        word,
        is_capitalized,
        left(spelling, letters_before) AS beginning,
        spelling[letters_before + 1:length(spelling) - letters_after] AS stem,
        right(spelling, letters_after) AS ending
    FROM table_words CROSS JOIN word_cuts
    WHERE strlen(stem) >= 3
),
-- Only the commonest affixes, which bounds the words that share a stem.
beginnings AS (
    SELECT beginning
    FROM cut SEMI JOIN table_words ON stem = spelling
    WHERE ending = '' AND length(beginning) <> 1
    GROUP BY beginning
    ORDER BY count(*) DESC, beginning
    LIMIT 100
),
endings AS (
    SELECT ending FROM cut WHERE beginning = '' GROUP BY ending ORDER BY count(*) DESC, ending LIMIT 200
),
stems AS MATERIALIZED (
    FROM cut SEMI JOIN beginnings USING (beginning) SEMI JOIN endings USING (ending)
),
related AS MATERIALIZED (
    SELECT
        one.word,
        other.word AS other_word,
        one.beginning || 'X' || one.ending AS shape,
        other.beginning || 'X' || other.ending AS other_shape,
        least(strlen(stem), 7)::INTEGER AS stem_size,
        one.is_capitalized = other.is_capitalized AS same_case
    FROM stems AS one JOIN stems AS other USING (stem)
    WHERE one.word <> other.word
        AND (one.beginning = '' OR right(one.beginning, 1) <> right(other.beginning, 1))
        AND (one.ending = '' OR left(one.ending, 1) <> left(other.ending, 1))
),
agreements AS (
    SELECT word, other_word, sum(least(one.p_target_given_source, other.p_target_given_source)) AS shared
    FROM (SELECT DISTINCT word, other_word FROM related)
    JOIN word_translations AS one ON one.source = word
    JOIN word_translations AS other ON other.source = other_word AND other.target = one.target
    GROUP BY ALL
)
SELECT
    getvariable('source_lang') AS source_lang,
    getvariable('target_lang') AS target_lang,
    shape,
    other_shape,
    stem_size,
    same_case,
    count(*) AS word_pairs,
    (sum(shared) / (count(*) + 5))::FLOAT AS score
FROM related LEFT JOIN agreements USING (word, other_word)
GROUP BY ALL
HAVING count(shared) >= 2 AND score >= 0.05;
