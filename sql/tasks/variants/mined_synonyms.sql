-- One row is two phrases of content words that mean the same without any context, before a person's decisions.
-- They are the surer of the pairs that were weighed for variants, with their inflected forms.
-- Parameters: lang
CREATE TABLE mined_synonyms AS
SELECT
    getvariable('lang') AS lang,
    spell(if(pair.uses <= other_uses, a.words, b.words)) AS phrase_a,
    spell(if(pair.uses <= other_uses, b.words, a.words)) AS phrase_b,
    confidence,
    (support + phrase_support)::BIGINT AS support,
    list_sort(list_distinct(list_concat(pivots, group_pivots))) AS pivots
FROM scored_variants AS pair
JOIN (SELECT wording_id, words FROM spelled_wordings) AS a USING (wording_id)
JOIN (SELECT wording_id AS other_id, words FROM spelled_wordings) AS b USING (other_id)
WHERE confidence >= 0.6
    AND NOT list_has_any(string_split(wording, ' '), string_split(other, ' '))
    AND NOT list_has_any(string_split(wording || ' ' || other, ' '), (SELECT coalesce(list(word),
        []) FROM function_words))
    AND NOT contains(wording || other, '''');
