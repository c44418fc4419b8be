-- One row is a step of the method that last mined a language, from loaded pairs to rules.
-- @step_no Order of the step, from 1.
-- @step What is counted.
-- @size How many there are.
-- @advice Where there are under 20 rules, the step that left too little says why, and what would help. Otherwise NULL.
-- Parameters: lang
CREATE TABLE mining_steps AS
WITH counts AS (FROM mining_funnel WHERE lang = getvariable('lang')),
steps AS (
    SELECT 1 AS step_no, 'translated sentences' AS step, pairs AS size, 'There is too little text. Load more.' AS advice
    FROM counts
    UNION ALL
    SELECT 2, 'groups that share a translation', "groups", format(
        'Only {:,} of {:,} sentences share a translation with another. Load more text or, to learn from the rest too, '
        || 'mine with the adaptive method and --phrases.', grouped_sentences, pairs
    )
    FROM counts
    UNION ALL
    SELECT 3, 'close sentence pairs', sentence_pairs,
        'Sentences that share a translation differ in too many words. Load more text, or raise --max-variants.'
    FROM counts
    UNION ALL
    SELECT 3 + step_no, step, size, advice FROM method_steps
    UNION ALL
    SELECT 4 + (SELECT max(step_no) FROM method_steps), 'rules', count(*), 'Load more text for more rules.'
    FROM mined_rules
    WHERE lang = getvariable('lang')
),
-- Phrase tables can fill the funnel again, so the step to blame is the first after which it stays nearly empty.
judged AS (SELECT *, max(size) OVER (ORDER BY step_no DESC) AS most_left FROM steps),
blamed AS (
    SELECT coalesce(min(step_no) FILTER (most_left = 0), min(step_no) FILTER (most_left < 20)) AS step_no FROM judged
)
SELECT getvariable('lang') AS lang, step_no, step, size, if(step_no = (FROM blamed), advice, NULL) AS advice
FROM steps;
