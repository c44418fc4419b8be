-- One row is a phrase of a passage that the project spells otherwise more often: with a hyphen, as one word, or by a
-- spelling of the language's profile. An English plural counts with its singular. A hyphen against a space is grammar:
-- a command-line option, on the command line.
CREATE TEMP TABLE spelling_variations AS
WITH distinct_phrases AS MATERIALIZED (
    SELECT lang, lower(phrase) AS folded, count(*) AS frequency, mode(phrase ORDER BY phrase DESC) AS spelling
    FROM passage_phrases GROUP BY ALL
),
keyed AS MATERIALIZED (
    SELECT *, spelling_key(lang, singular) AS letters
    FROM (SELECT *, if(lang LIKE 'en%', regexp_replace(folded, '([^sui])s$', '\1'), folded)
        AS singular FROM distinct_phrases)
),
counted AS (
    SELECT lang, letters, singular, replace(singular, '-', ' ') AS spaced, sum(frequency) AS wording_count,
        arg_min(spelling, (length(folded), folded)) AS spelling,
        sum(wording_count) OVER (PARTITION BY lang, letters, spaced) AS spaced_count,
        sum(wording_count) OVER (PARTITION BY lang, letters) AS use_count
    FROM keyed GROUP BY lang, letters, singular
),
variants AS (
    SELECT
        lang, singular, use_count, first(singular) OVER by_frequency AS usual,
        first(wording_count) OVER by_frequency AS usual_count, first(spelling) OVER by_frequency AS usual_spelling
    FROM counted
    WINDOW by_frequency AS (PARTITION BY lang, letters ORDER BY spaced_count DESC, wording_count DESC, singular)
    QUALIFY spaced_count < usual_count AND spaced <> first(spaced) OVER by_frequency
)
SELECT
    passage_index, lang, phrase, usual, usual_spelling[:length(usual)] || folded[length(singular) + 1:] AS standard,
    usual_count, use_count, round(usual_count / (use_count + 1), 2) AS confidence
FROM variants
JOIN keyed USING (lang, singular)
JOIN (SELECT *, lower(phrase) AS folded FROM passage_phrases) USING (lang, folded);
