-- For each row of `pairs` (lang, message_id, other_message_id): how many reference locales of other languages translate
-- both messages, and how many of them in different words.
CREATE TEMP MACRO distinctions_of(pairs) AS TABLE
SELECT pair.lang, pair.message_id, other_message_id, count(*) AS locale_count,
    count_if(one.letters <> other.letters) AS distinct_count
FROM (SELECT DISTINCT lang, message_id, other_message_id FROM query_table(pairs)) AS pair
JOIN reference_wordings AS one ON one.message_id = pair.message_id
JOIN reference_wordings AS other ON other.message_id = other_message_id AND other.lang = one.lang
WHERE split_part(one.lang, '-', 1) <> split_part(pair.lang, '-', 1)
GROUP BY ALL;
