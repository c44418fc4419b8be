-- One row is a word on one side of a row of `requested` (wording_id), in lower case, and how often it is there. Its kind
-- is the word itself where it shows grammar (a function word, punctuation, a placeholder or the edge of a sentence), and
-- * for any other. The filter chooses between a and an itself, so they are one word.
-- Parameters: usual_forms
CREATE TEMP MACRO wording_contexts_of(requested) AS TABLE
WITH by_spelling AS (
    SELECT wording_id, left_context, right_context, count(*) AS uses
    FROM occurrences SEMI JOIN query_table(requested) USING (wording_id)
    GROUP BY GROUPING SETS ((wording_id, left_context), (wording_id, right_context))
),
counted AS (
    SELECT
        wording_id, if(left_context IS NULL, 'right', 'left') AS side,
        coalesce(getvariable('usual_forms')[lower(left_context)], lower(coalesce(left_context, right_context)))
            AS neighbour,
        sum(uses)::BIGINT AS uses
    FROM by_spelling
    GROUP BY ALL
)
SELECT
    *, if(shows_grammar(neighbour), neighbour, '*') AS kind,
        uses / sum(uses) OVER (PARTITION BY wording_id, side) AS share
FROM counted;
