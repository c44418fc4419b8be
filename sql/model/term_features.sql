-- One row is a row of feature_values for a deviation from a term's usual translation. An English term and a language are
-- features too, where the labels have them.
-- Parameters: lang, source_lang
CREATE TEMP VIEW term_features AS
WITH named AS (
    UNPIVOT (SELECT pair_id, features.* FROM referenced_deviations) ON COLUMNS(* EXCLUDE (pair_id)) INTO NAME feature VALUE value
),
indicators AS (
    SELECT pair_id, 1 AS value,
        unnest(['lang=' || split_part(lang, '-', 1), if(getvariable('source_lang') = 'en', 'term=' || term, NULL)])
            AS feature
    FROM referenced_deviations
)
SELECT getvariable('lang') AS lang, 'terms' AS task, *
FROM (FROM named UNION ALL BY NAME FROM indicators)
WHERE value <> 0;
