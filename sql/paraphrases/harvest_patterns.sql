-- One row is a pattern: a seed in which each word that both sides hold once has become a slot, ' 1', ' 2' and so on.
-- A seed without shared words gets its slots beside it. Seeds count for both directions.
-- A side's frame is the side with its slots blank, and must keep a word.
-- Parameters: harvest, max_length
CREATE TEMP TABLE harvest_patterns AS
WITH seeds AS (
    SELECT unnest([words, other_words]) AS words, unnest([other_words, words]) AS other_words, key_a, key_b, score
    FROM seed_pairs
    WHERE getvariable('harvest')
),
in_context AS (
    SELECT
        key_a,
        key_b,
        score,
        list_transform(range(before), lambda n: ' left' || n) AS prefix,
        list_transform(range(after), lambda n: ' right' || n) AS suffix,
        prefix || seeds.words || suffix AS padded,
        prefix || seeds.other_words || suffix AS other_padded
    FROM seeds, range(getvariable('max_length')) AS befores (before), range(getvariable('max_length')) AS afters (after)
    WHERE before + after <= if(
        list_has_any(words, other_words), 0, getvariable('max_length') - greatest(len(words), len(other_words))
    )
),
slotted AS (
    SELECT
        key_a,
        key_b,
        score,
        list_filter(padded, lambda word:
            len(list_filter(padded, lambda same: same = word)) = 1
            AND len(list_filter(other_padded, lambda same: same = word)) = 1) AS shared,
        list_transform(padded, lambda word: coalesce(' ' || list_position(shared, word), word)) AS side,
        list_transform(other_padded, lambda word: coalesce(' ' || list_position(shared, word), word)) AS other_side
    FROM in_context
    WHERE len(shared) > 0 AND len(shared) < least(len(padded), len(other_padded))
)
SELECT
    side,
    other_side,
    list_transform(side, lambda word: word[1] = ' ') AS slots,
    hash(list_transform(side, lambda word: if(word[1] = ' ', '', word))) AS frame,
    hash(list_transform(other_side, lambda word: if(word[1] = ' ', '', word))) AS other_frame,
    count(DISTINCT (key_a, key_b)) AS support,
    max(score) AS seed_score
FROM slotted
GROUP BY side, other_side;
