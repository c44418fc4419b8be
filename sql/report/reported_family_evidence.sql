-- One row is a family of the report, with its first examples. The sentences of one example share their translation.
-- Parameters: lang
CREATE TEMP VIEW reported_family_evidence AS
WITH examples AS (
    SELECT
        family,
        example,
        pivot_lang,
        translation,
        list(sentence ORDER BY wording, sentence) AS sentences,
        list(wording ORDER BY wording, sentence) AS wordings,
        -- Examples of the same wordings take turns with the others, so that every wording shows early.
        row_number() OVER (PARTITION BY family, list_sort(list(DISTINCT wording)) ORDER BY example) AS turn
    FROM variant_evidence
    WHERE lang = getvariable('lang')
    GROUP BY family, example, pivot_lang, translation
)
SELECT family, list(struct_pack(sentences, wordings, pivot_lang, translation) ORDER BY turn, example)[:4] AS examples
FROM examples
GROUP BY family;
