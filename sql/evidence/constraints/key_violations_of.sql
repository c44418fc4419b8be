-- One row is a row of `pairs` (wording, other) whose wordings seem to differ in something that a key keeps, whatever
-- the translations say. The scorer may override a mere suspicion, but only in a language whose profile has key classes
-- to catch its irregular forms.
-- Parameters: has_key_classes
CREATE TEMP MACRO key_violations_of(pairs) AS TABLE
WITH split AS MATERIALIZED (
    SELECT DISTINCT wording, other, string_split(wording, ' ') AS words, string_split(other, ' ') AS other_words
    FROM query_table(pairs)
),
memberships AS (
    SELECT wording, word_index, class, certainty, class || row_number() OVER same_class AS counted
    FROM (
        SELECT wording, unnest(words) AS word, generate_subscripts(words, 1) AS word_index
        FROM (SELECT wording, words FROM split UNION SELECT other, other_words FROM split)
    )
    JOIN key_classes USING (word)
    WINDOW same_class AS (PARTITION BY wording, class ORDER BY certainty = 'sure' DESC, certainty DESC, word_index)
),
classes AS MATERIALIZED (
    SELECT
        wording,
        list(counted) FILTER (certainty = 'sure') AS sure,
        list(counted) FILTER (certainty <> 'possible') AS suspected,
        list(counted) FILTER (certainty <> 'suspected') AS listed,
        list(counted) AS possible,
        -- Where the negation stands in a question is style; where two persons stand is who does what to whom.
        list(class ORDER BY word_index, class) FILTER (certainty = 'sure' AND class <> 'negation') AS in_order
    FROM memberships
    GROUP BY wording
),
changed_words AS MATERIALIZED (
    SELECT
        split.wording,
        split.other AS other_wording,
        word,
        other_word AS other,
        len(words) = len(other_words) AS is_aligned
    FROM split, unnest(words) AS a (word), unnest(other_words) AS b (other_word)
    WHERE NOT list_contains(other_words, word) AND NOT list_contains(words, other_word)
        AND least(word, other_word) <> ''
),
inflected AS (
    SELECT wording, other_wording AS other, bool_or(is_regular AND is_aligned) AS is_inflection
    FROM changed_words
    JOIN inflections_of('changed_words', 'mid_sentence_counts') USING (word, other)
    -- Short words look alike by chance.
    WHERE is_regular OR NOT getvariable('has_key_classes') OR (is_aligned AND least(length(word), length(other)) > 3)
    GROUP BY ALL
),
-- A short prefix is most often a negation: mount, unmount.
prefixed AS (
    FROM changed_words
    WHERE abs(length(word) - length(other)) IN (2, 3) AND least(length(word), length(other)) > 3
        AND (ends_with(word, other) OR ends_with(other, word))
),
compared AS (
    SELECT
        split.wording,
        split.other,
        coalesce(is_inflection, false)
            OR (split.wording, split.other) IN (SELECT (wording, other_wording) FROM prefixed)
            -- Each may be of a class that the other cannot: must, should.
            OR (exceeds(own.listed, others.possible) AND exceeds(others.listed, own.possible))
            OR exceeds(own.sure, others.possible) OR exceeds(others.sure, own.possible)
            -- A word with several uses may be swapped, but not just left out.
            OR (list_has_all(list_append(words, ''), other_words) AND exceeds(own.listed, others.possible))
            OR (list_has_all(list_append(other_words, ''), words) AND exceeds(others.listed, own.possible))
            OR coalesce(list_sort(own.in_order) = list_sort(others.in_order) AND own.in_order <> others.in_order, false)
            AS is_sure,
        is_inflection IS NOT NULL OR exceeds(own.suspected, others.possible) OR exceeds(others.suspected, own.possible)
            AS is_suspected
    FROM split
    LEFT JOIN classes AS own ON own.wording = split.wording
    LEFT JOIN classes AS others ON others.wording = split.other
    LEFT JOIN inflected ON inflected.wording = split.wording AND inflected.other = split.other
)
SELECT wording, other, NOT is_sure AND getvariable('has_key_classes') AS is_overridable
FROM compared
WHERE is_sure OR is_suspected;
