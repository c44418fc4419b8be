-- One row is a phrase that augmentation brings to a side of the table, and whether the parallel text has it.
-- Parameters: source_lang, target_lang
CREATE TEMP TABLE unseen_phrases AS
WITH unseen AS MATERIALIZED (
    SELECT *, len(string_split(new_phrase, ' ')) AS n
    FROM (
        SELECT side, new_phrase FROM aggregated_paths ANTI JOIN original_pairs USING (source) WHERE side = 'source'
        UNION
        SELECT side, new_phrase FROM aggregated_paths ANTI JOIN original_pairs USING (target) WHERE side = 'target'
    )
),
sentences AS NOT MATERIALIZED (
    SELECT side, n, string_split(words, ' ') AS words
    FROM sentence_words
    JOIN (SELECT DISTINCT side, n FROM unseen)
        ON lang = if(side = 'source', getvariable('source_lang'), getvariable('target_lang'))
    WHERE corpus_id IN (SELECT corpus_id FROM pair_corpora)
),
runs AS (
    SELECT side, unnest(words) AS new_phrase FROM sentences WHERE n = 1
    UNION ALL
    SELECT side, unnest([array_to_string(words[i:i + n - 1], ' ') FOR i IN range(1, len(words) - n + 2)])
    FROM sentences
    WHERE n > 1
),
seen AS (
    SELECT DISTINCT side, new_phrase FROM runs SEMI JOIN unseen USING (side, new_phrase)
)
SELECT side, new_phrase, seen.side IS NULL AS unseen_in_corpus
FROM unseen LEFT JOIN seen USING (side, new_phrase);
