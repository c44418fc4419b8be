-- One row is one side of a swap of one wording for another: the neighbours that allow it, and those that forbid it.
-- A neighbour is a mismatch where the new wording is eight times rarer beside it than the old one, beyond chance.
-- A mismatch that shows grammar, for the swap or its reverse, restricts the side: then only the function words
-- that the new wording has there are allowed. With many mismatches, that holds for all words.
CREATE TEMP TABLE swap_sides AS
WITH swaps AS MATERIALIZED (
    SELECT DISTINCT
        minor_id, major_id, a.uses AS minor_uses, b.uses AS major_uses, a.letters = b.letters AS is_respelling
    FROM family_forms
    JOIN wordings AS a ON a.wording_id = minor_id
    JOIN wordings AS b ON b.wording_id = major_id
    WHERE a.letters <> b.letters OR contains(a.wording || b.wording, ' ')
),
requested_ids AS MATERIALIZED (
    SELECT minor_id AS wording_id FROM swaps
    UNION
    SELECT part.wording_id FROM swaps JOIN wordings AS phrase ON phrase.wording_id = minor_id
    JOIN wordings AS part ON part.wording = phrase.content[1]
),
wording_contexts AS MATERIALIZED (FROM wording_contexts_of('requested_ids')),
contexts AS MATERIALIZED (
    SELECT wording_id, side, neighbour, uses, kind <> '*' AS is_kind FROM wording_contexts WHERE neighbour <> '*'
    UNION ALL
    SELECT wording_id, side, kind, sum(uses), true FROM wording_contexts WHERE kind = '*' GROUP BY ALL
),
mismatches AS MATERIALIZED (
    SELECT minor_id, major_id, old.side, old.neighbour, old.is_kind, old.uses / minor_uses AS share
    FROM swaps
    JOIN contexts AS old ON old.wording_id = minor_id
    LEFT JOIN contexts AS new ON new.wording_id = major_id AND new.side = old.side AND new.neighbour = old.neighbour
    WHERE old.uses / minor_uses >= 8 * coalesce(new.uses, 0) / major_uses
        AND old.uses * ln(1 + major_uses / minor_uses) >= 3 + 2 * coalesce(new.uses, 0)
        -- Among other words, only a fixed expression counts: "working directory".
        AND (old.is_kind OR (NOT is_respelling AND old.uses >= greatest(5, minor_uses / 50) AND new.uses IS NULL))
        -- What follows a wording is more a matter of habit, so a few uses show that it is possible: "deleted from".
        AND NOT (old.side = 'right' AND coalesce(new.uses, 0) >= 4 AND old.neighbour IN (FROM function_words))
),
-- "The log in the editor" holds no "log in": the function words before the bare word show that.
other_readings AS (
    SELECT minor_id, major_id, bare.side, bare.neighbour
    FROM swaps
    SEMI JOIN family_members AS member ON member.wording_id = minor_id
    JOIN wordings AS phrase ON phrase.wording_id = minor_id AND len(phrase.content) = 1
    JOIN wordings AS part ON part.wording = phrase.content[1] AND part.uses > 2 * phrase.uses
    JOIN wording_contexts AS bare ON bare.wording_id = part.wording_id AND bare.side = 'left' AND bare.uses >= 3
    ANTI JOIN contexts AS new ON new.wording_id = major_id AND new.side = bare.side AND new.neighbour = bare.neighbour
    WHERE bare.neighbour IN (FROM function_words) AND starts_with(phrase.wording, part.wording || ' ')
),
-- Two wordings may take one function word in different constructions, which the words on their other side show:
-- "am sick of" and "speak ill of".
joint_contexts AS MATERIALIZED (
    SELECT wording_id, lower(right_context) AS neighbour, lower(left_context) AS opposite, count(*) AS uses
    FROM occurrences SEMI JOIN swaps ON minor_id = wording_id
    WHERE lower(right_context) IN (FROM function_words)
    GROUP BY ALL
),
other_constructions AS (
    SELECT minor_id, major_id, 'right' AS side, old.neighbour
    FROM (FROM swaps WHERE NOT is_respelling)
    JOIN joint_contexts AS old ON old.wording_id = minor_id
    LEFT JOIN joint_contexts AS new
        ON new.wording_id = major_id AND new.neighbour = old.neighbour AND new.opposite = old.opposite
    GROUP BY minor_id, major_id, old.neighbour, minor_uses, major_uses
    HAVING sum(old.uses) * least(1, major_uses / minor_uses) >= 8
        AND 10 * coalesce(sum(least(old.uses, new.uses)) FILTER (new.uses > 0), 0) < sum(old.uses) * least(1,
            major_uses / minor_uses)
),
avoidance AS (
    SELECT minor_id, major_id, side, list(neighbour ORDER BY neighbour) AS avoided
    FROM (SELECT minor_id, major_id, side, neighbour FROM mismatches UNION FROM other_readings UNION FROM other_constructions)
    GROUP BY ALL
),
function_word_mismatches AS MATERIALIZED (
    SELECT minor_id, major_id, side, max(share) AS mismatch_share
    FROM (
        SELECT
            unnest([minor_id, major_id]) AS minor_id, unnest([major_id, minor_id]) AS major_id,
            side, sum(share) AS share
        FROM mismatches
        WHERE neighbour IN (FROM function_words)
        GROUP BY mismatches.minor_id, mismatches.major_id, side
    )
    GROUP BY ALL
    HAVING side = 'left' OR mismatch_share >= 0.02
),
-- Inflected forms are rarer, and so noisier. They are restricted only where their wordings are.
mismatched_sides AS MATERIALIZED (
    SELECT DISTINCT own.*
    FROM function_word_mismatches AS own
    JOIN family_forms AS form USING (minor_id, major_id)
    SEMI JOIN function_word_mismatches AS base
        ON base.minor_id = form.wording_id AND base.major_id = form.standard_id AND base.side = own.side
),
sides AS MATERIALIZED (
    SELECT
        minor_id,
        major_id,
        side,
        coalesce(avoided, []) AS avoided,
        coalesce(list_contains(avoided, '*') OR (side = 'left' AND mismatch_share >= 0.1), false) AS is_closed
    FROM mismatched_sides
    FULL JOIN avoidance USING (minor_id, major_id, side)
),
allowed AS (
    SELECT minor_id, major_id, sides.side, list(new.neighbour ORDER BY new.uses DESC, new.neighbour)[:60] AS allowed
    FROM sides
    JOIN contexts AS new ON new.wording_id = major_id AND new.side = sides.side
    LEFT JOIN contexts AS old ON old.wording_id = minor_id AND old.side = new.side AND old.neighbour = new.neighbour
    WHERE new.neighbour <> '*' AND NOT list_contains(avoided, new.neighbour)
        AND (new.neighbour IN (FROM function_words) OR (is_closed AND (new.is_kind OR old.uses > 0)))
    GROUP BY ALL
)
SELECT
    minor_id,
    major_id,
    side,
    CASE
        WHEN is_closed THEN coalesce(allowed, [])
        WHEN mismatch_share > 0 THEN ['*'] || coalesce(allowed, [])
    END AS allowed,
    CASE WHEN is_closed THEN [] ELSE avoided END AS avoided
FROM sides
LEFT JOIN mismatched_sides USING (minor_id, major_id, side)
LEFT JOIN allowed USING (minor_id, major_id, side);
