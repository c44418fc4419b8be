-- One row is a harvested pair as paraphrases stores it.
-- Parameters: lang, pivots
CREATE TEMP VIEW harvested_rows AS
WITH in_table AS MATERIALIZED (
    SELECT DISTINCT source
    FROM phrase_table
    WHERE source_lang = getvariable('lang')
        AND list_contains(getvariable('pivots'), target_lang)
        AND source IN (SELECT unnest([phrase, paraphrase]) FROM harvested_pairs)
)
SELECT
    getvariable('lang') AS lang,
    'harvested' AS collection,
    (phrase IN (FROM in_table)) <> (paraphrase IN (FROM in_table)) AS out_of_table,
    phrase,
    paraphrase,
    score,
    cos_sim,
    support,
    []::VARCHAR[] AS pivots,
    []::VARCHAR[] AS translations,
    array_to_string(
        list_transform(side || ['='] || other_side,
            lambda word: if(word[1] = ' ', 'XYZWVUT'[try_cast(word AS INTEGER)], word)),
        ' '
    ) AS pattern
FROM harvested_pairs;
