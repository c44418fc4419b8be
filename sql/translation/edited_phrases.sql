-- One row is a phrase of the given text, and a phrase of the table that it becomes by one substitution, by another
-- order of its words, or by both. Another order halves the scores.
-- Parameters: source_lang, target_lang
CREATE TEMP TABLE edited_phrases AS
WITH phrases AS MATERIALIZED (
    SELECT phrase, n, string_split(phrase, ' ') AS parts FROM text_phrases WHERE n BETWEEN 2 AND 7
),
spans AS (
    SELECT phrase, parts, first, first + extra AS last, array_to_string(parts[first:last], ' ') AS words
    FROM phrases, range(1, 8) AS firsts(first), range(3) AS extras(extra)
    WHERE last <= n
),
edits AS (
    SELECT phrase, parts[:first - 1] || string_split(substitute, ' ') || parts[last + 1:] AS parts, piv_prob, shared
    FROM spans JOIN substitutions USING (words)
    WHERE source_lang = getvariable('source_lang') AND target_lang = getvariable('target_lang')
    UNION ALL
    SELECT phrase, parts, 1, 1 FROM phrases
),
matches AS (
    SELECT phrase, source AS paraphrase, source <> array_to_string(parts, ' ') AS is_reordered, piv_prob, shared
    FROM edits JOIN phrase_bags ON bag = bag_of(parts)
    WHERE source_lang = getvariable('source_lang') AND target_lang = getvariable('target_lang') AND source <> phrase
)
SELECT
    phrase,
    paraphrase,
    bool_and(is_reordered) AS is_reordered,
    max(piv_prob * if(is_reordered, 0.5, 1)) AS para,
    max(shared * if(is_reordered, 0.5, 1)) AS reverse_para
FROM matches
GROUP BY ALL;
