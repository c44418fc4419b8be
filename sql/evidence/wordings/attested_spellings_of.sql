-- One row is a `usual_spelling` of `located`, whose rows are occurrences of it (usual_spelling, sentence_id, start_index).
-- `spelling` is the phrase as the corpus has it before truecasing: the usual spelling if that occurs, else the most
-- frequent one, where a spelling with a positional capital (sentence start, Title Case) comes last.
-- `mid_sentence_spelling` is `spelling` without its positional capitals, for use as a replacement.
-- Parameters: capitalized_nouns
CREATE TEMP MACRO attested_spellings_of(located) AS TABLE
WITH spans AS (
    SELECT usual_spelling, start_index, start_index + len(string_split(usual_spelling, ' ')) - 1 AS end_index,
        is_title_case, string_split(words, ' ') AS tokens
    FROM marked_texts JOIN query_table(located) USING (sentence_id)
),
counted AS (
    SELECT
        usual_spelling,
        array_to_string(tokens[start_index:end_index], ' ') AS spelling,
        count(*) AS frequency,
        count_if(NOT is_title_case AND tokens[start_index - 1] <> '<s>') AS mid_sentence_frequency
    FROM spans
    GROUP BY ALL
),
chosen AS (
    SELECT *, split_part(usual_spelling, ' ', 1) AS first_word
    FROM counted
    WHERE lower(spelling) = lower(usual_spelling)
    QUALIFY row_number() OVER (
        PARTITION BY usual_spelling
        ORDER BY spelling = usual_spelling DESC, mid_sentence_frequency DESC, frequency DESC, spelling DESC
    ) = 1
)
SELECT
    usual_spelling,
    spelling,
    CASE
        -- Truecasing lowers only the first letter of a word, which is wrong where it has other capitals: Medien-Anhänge.
        WHEN mid_sentence_frequency > 0 OR regexp_matches(usual_spelling, '(^| )\p{Ll}\S*\p{Lu}') THEN spelling
        WHEN NOT getvariable('capitalized_nouns') THEN usual_spelling
        -- Without a mid-sentence occurrence, the first word may be a noun.
        WHEN first_word IN (SELECT word FROM mid_sentence_counts) THEN first_word || spelling[length(first_word) + 1:]
        ELSE spelling
    END AS mid_sentence_spelling
FROM chosen;
