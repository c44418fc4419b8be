-- One row is a phrase of the text that fits a pattern's frame, with the words that stand in the slots.
-- Parameters: harvest
CREATE TEMP TABLE frame_fillings AS
WITH layouts AS (
    SELECT DISTINCT slots, len(slots) AS size FROM harvest_patterns
),
spans AS (
    SELECT DISTINCT nearby[first:last] AS words
    FROM monolingual_spans
    WHERE last > first AND getvariable('harvest')
),
framed AS (
    SELECT words, slots, hash(list_transform(words, lambda word, position: if(slots[position], '', word))) AS frame
    FROM spans
    JOIN layouts ON size = len(words)
)
SELECT frame, hash(words) AS phrase_key, list_where(words, slots) AS fillers
FROM framed
WHERE frame IN (SELECT frame FROM harvest_patterns)
    AND len(list_filter(fillers, lambda word: regexp_full_match(word, '[\pP\pS]+'))) = 0;
