-- One row is an occurrence of a row of `phrase_list` (phrase_id, tokens) in a row of `token_lists`, under any part of speech.
-- A far neighbour is two tokens away, and NULL beyond the sentence.
CREATE TEMP MACRO occurrences_of(token_lists, phrase_list) AS TABLE
WITH multiword_starts AS MATERIALIZED (
    SELECT phrase_id, sentence_id, start_index, start_index + len(phrase.tokens) AS stop_index,
        if(len(phrase.tokens) > 2, phrase.tokens, NULL) AS unchecked
    FROM (
        SELECT sentence_id, unnest(tokens) AS token, unnest(tokens[2:]) AS next_token,
            generate_subscripts(tokens, 1) AS start_index
        FROM query_table(token_lists)
    )
    JOIN query_table(phrase_list) AS phrase ON token = phrase.tokens[1] AND next_token = phrase.tokens[2]
),
matches AS (
    SELECT phrase_id, word.* EXCLUDE (token)
    FROM (
        SELECT
            sentence_id, sentence_hash, is_question, generate_subscripts(tokens, 1) + 1 AS start_index,
            unnest(list_prepend(NULL, tokens[:-4])) AS far_left, unnest(tokens) AS left_context,
                unnest(tokens[2:]) AS token,
            unnest(tokens[3:]) AS right_context, unnest(tokens[4:]) AS far_right
        FROM query_table(token_lists)
    ) AS word
    JOIN query_table(phrase_list) AS phrase ON len(phrase.tokens) = 1 AND token = phrase.tokens[1]
    UNION ALL
    SELECT
        phrase_id, sentence_id, sentence_hash, is_question, start_index,
            if(start_index > 2, tokens[start_index - 2], NULL),
        tokens[start_index - 1], tokens[stop_index], tokens[stop_index + 1]
    FROM multiword_starts JOIN query_table(token_lists) USING (sentence_id)
    WHERE unchecked IS NULL OR tokens[start_index:stop_index - 1] = unchecked
)
SELECT * REPLACE (start_index::INTEGER AS start_index) FROM matches WHERE NOT changes_its_host(right_context);
