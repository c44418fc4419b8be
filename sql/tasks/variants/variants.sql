-- One row is a wording in a family of wordings that mean the same. It is bolder than rules, since a person decides.
-- @family Rank of the family within its language, from 1: the surer and the more uses off the standard, the earlier.
-- @wording The wording, as running text in its usual case.
-- @uses Its occurrences in the distinct sentences of the corpus, in any case. Its other forms are not counted.
-- @is_standard Whether it is the proposed standard, which is the most used of its family.
-- @confidence The chance that the standard can stand for it; 1 for the standard.
-- @forms Its inflected forms that have a match in the family.
-- Parameters: lang
CREATE TABLE variants AS
WITH forms AS (
    SELECT wording_id, list_sort(list(DISTINCT spell(minor))) AS forms
    FROM family_forms
    WHERE minor <> wording
    GROUP BY ALL
)
SELECT
    getvariable('lang') AS lang,
    family::INTEGER AS family,
    spell(words) AS wording,
    uses,
    is_standard,
    round(confidence, 4) AS confidence,
    coalesce(forms, []) AS forms
FROM family_members
JOIN spelled_wordings USING (wording_id)
LEFT JOIN forms USING (wording_id)
ORDER BY family, is_standard DESC, uses DESC, words;
