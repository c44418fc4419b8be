-- One row is a form of one wording of a family, and where the matching form of another can take its place.
-- paranorm prefer makes rules of it.
-- @wording The wording to replace, as in variants.
-- @standard The wording that a person prefers.
-- @minor The wording, or an inflected form of it.
-- @major The matching form of the standard.
-- @only_left The words that may stand before it, where * is any but a function word. NULL is any at all.
-- @only_right The same for the words after it.
-- @avoid_left Words that must not stand before it.
-- @avoid_right Words that must not stand after it.
-- Parameters: lang
CREATE TABLE variant_swaps AS
SELECT
    getvariable('lang') AS lang,
    spell(wording) AS wording,
    spell(standard) AS standard,
    spell(minor) AS minor,
    spell(major) AS major,
    before.allowed AS only_left,
    after.allowed AS only_right,
    coalesce(before.avoided, []) AS avoid_left,
    coalesce(after.avoided, []) AS avoid_right
FROM family_forms AS swap
LEFT JOIN (FROM swap_sides WHERE side = 'left') AS before USING (minor_id, major_id)
LEFT JOIN (FROM swap_sides WHERE side = 'right') AS after USING (minor_id, major_id)
ORDER BY family, swap.wording, swap.standard, swap.minor;
