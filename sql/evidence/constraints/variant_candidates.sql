-- One row is two similar wordings that nothing rules out, with the figures by which they are weighed.
CREATE TEMP TABLE variant_candidates AS
WITH fragments AS (
    -- Nearly always part of a longer wording, which stands for it: "unable" in "unable to".
    SELECT part.wording_id
    FROM wordings AS whole
    JOIN wordings AS part ON part.wording = split_part(whole.wording, ' ', 1) AND part.wording <> whole.wording
    WHERE whole.is_comparable AND whole.uses > greatest(20, 0.8 * part.uses)
),
pairs AS (
    SELECT
        pair.*,
        a.uses,
        b.uses AS other_uses,
        a.usual_spelling AS spelling,
        b.usual_spelling AS other_spelling,
        a.content,
        b.content AS other_content
    FROM similar_wordings AS pair
    JOIN wordings AS a USING (wording_id)
    JOIN wordings AS b ON b.wording_id = other_id
)
SELECT
    (row_number() OVER (ORDER BY pair_key))::INTEGER AS pair_id,
    * EXCLUDE (content, other_content),
    len(content || other_content) = 0 AS is_grammatical,
    len(content) < len(string_split(wording, ' ')) AS has_function_word
FROM pairs
WHERE is_respelling OR (
    least(uses, other_uses) >= if(support > 1 OR term_support > 0, 2, 4)
    AND NOT list_has_any(content, other_content)
    AND NOT (is_name(spelling) AND is_name(other_spelling))
    AND NOT (is_grammatical AND NOT contains(wording || other, ' '))
    AND wording_id NOT IN (FROM fragments) AND other_id NOT IN (FROM fragments)
    AND (wording_id, other_id) NOT IN (SELECT (wording_id, other_id) FROM related_wordings)
    AND (other_id, wording_id) NOT IN (SELECT (wording_id, other_id) FROM related_wordings)
);
