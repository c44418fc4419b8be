-- One row is corpus evidence for a mined rule: two sentences that share a translation. A rule has up to five.
-- A rule that only a phrase table supports has its two wordings here, with the translations that they share.
-- @place Order within the rule, the clearest first.
-- @minor_sentence A sentence with the minor wording.
-- @major_sentence A sentence with the major wording or, where a paper rule rests on a chain, with the next link.
-- @translation The translation that they share.
-- Parameters: lang
CREATE TABLE rule_evidence AS
WITH examples AS (
    SELECT rule_id, generate_subscripts(examples, 1) AS place, unnest(examples, recursive := true)
    FROM evidenced_rules
),
translations AS (SELECT DISTINCT group_id, pivot_lang, translation FROM ss_members WHERE lang = getvariable('lang'))
SELECT getvariable('lang') AS lang, rule_id, place, minor_sentence, major_sentence, pivot_lang, translation
FROM examples
JOIN translations USING (group_id)
UNION ALL
SELECT
    getvariable('lang'),
    rule_id,
    generate_subscripts(phrase_translations, 1),
    spell(minor),
    spell(major),
    array_to_string(phrase_pivots, ','),
    spell(unnest(phrase_translations))
FROM evidenced_rules
WHERE examples IS NULL;
