-- One row is a stem of a locale. It is a function word if the language's profile lists it, or if it is short and frequent.
CREATE TEMP TABLE target_stems AS
WITH counted AS (
    SELECT lang, stem, count(DISTINCT unit_id) AS stem_frequency, mode(is_listed ORDER BY is_listed) AS is_listed,
        avg(strlen(part) / if(regexp_matches(part, '[\x{100}-\x{7ff}]'), 2, 1)) AS mean_length
    FROM written_tokens JOIN word_parts USING (lang, word)
    GROUP BY ALL
),
sizes AS (SELECT lang, count(*) AS unit_count FROM project_units GROUP BY ALL)
SELECT
    (row_number() OVER (ORDER BY lang, stem))::INTEGER AS stem_id, lang, stem, stem_frequency,
    is_listed OR mean_length < 2.5 OR (mean_length < 3.5 AND stem_frequency > 0.02 * unit_count + 10) AS is_function_word
FROM counted JOIN sizes USING (lang);
