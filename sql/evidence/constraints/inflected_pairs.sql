-- One row is two wordings that seem to hold different forms of one word, such as light and lights. They are either
-- a candidate pair, or compete for one partner. In a language with little inflection, closed words
-- are left to their classes.
-- Parameters: lang, little_inflection
CREATE TEMP TABLE inflected_pairs AS
WITH compared AS (
    SELECT wording, other FROM frequent_candidates
    UNION
    SELECT one.other, competitor.other
    FROM frequent_candidates AS one
    JOIN frequent_candidates AS competitor ON competitor.wording = one.wording AND competitor.other <> one.other
),
closed_words AS (SELECT word FROM word_classes WHERE lang = getvariable('lang')),
word_pairs AS MATERIALIZED (
    SELECT wording, other, x, y
    FROM (
        SELECT *, regexp_split_to_array(wording, '[ -]') AS own, regexp_split_to_array(other, '[ -]') AS others
        FROM compared
    ),
        unnest(own) AS xs (x),
        unnest(others) AS ys (y)
    WHERE NOT list_contains(others, x) AND NOT list_contains(own, y)
        AND NOT (getvariable('little_inflection') AND x IN (FROM closed_words) AND y IN (FROM closed_words))
),
changed_words AS (SELECT DISTINCT x AS word, y AS other FROM word_pairs),
vocabulary AS (FROM mid_sentence_counts),
-- Where words have few forms, a loose likeness (bike, bicycle) seldom comes from inflection.
forms AS (
    FROM inflections_of('changed_words', 'vocabulary')
    WHERE is_regular OR levenshtein(word, other) <= 2 OR NOT getvariable('little_inflection')
)
SELECT DISTINCT wording, word_pairs.other
FROM word_pairs
SEMI JOIN forms ON forms.word = x AND forms.other = y;
