-- One row is a corpus sentence that holds a wording of a family, with a translation. Where groups exchange two wordings
-- of the family, up to three of them are here for each pair. Any other wording has its shortest sentence.
-- @family As in variants.
-- @example Number of the example within its family. The sentences of one example share their translation.
-- @wording As in variants.
-- @sentence The sentence, as it was loaded.
-- Parameters: lang
CREATE TABLE variant_evidence AS
WITH members AS MATERIALIZED (FROM family_members JOIN spelled_wordings USING (wording_id)),
exchanges AS (
    SELECT family, a.wording_id, b.wording_id AS other_id, group_id, pivot_lang, sentence, other_sentence
    FROM (
        SELECT *, unnest(['', ' ' || right_context]) AS particle FROM whole_variations
    )
    JOIN members AS a ON a.wording = lower(variant || particle)
    JOIN members AS b USING (family)
    WHERE b.wording = lower(other_variant || particle) AND b.is_standard AND NOT a.is_standard
    QUALIFY row_number() OVER (
        PARTITION BY a.wording_id, sentence ORDER BY is_only_difference DESC, group_id, other_sentence
    ) = 1
),
shared AS MATERIALIZED (
    SELECT
        family,
        unnest([wording_id, other_id]) AS wording_id,
        unnest([sentence, other_sentence]) AS sentence,
        pivot_lang,
        translation
    FROM (
        FROM exchanges
        QUALIFY row_number() OVER (PARTITION BY wording_id ORDER BY abs(length(sentence) - 30), sentence) <= 3
    )
    JOIN (SELECT DISTINCT group_id, translation FROM ss_members WHERE lang = getvariable('lang')) USING (group_id)
),
shortest AS (
    SELECT
        family,
        wording_id,
        arg_min(sentence_id, (length(text), text)) AS sentence_id,
        arg_min(text, (length(text), text)) AS sentence
    FROM members
    ANTI JOIN shared USING (wording_id)
    JOIN occurrences USING (wording_id)
    JOIN sentences USING (sentence_id)
    WHERE sentence_id IN (SELECT sentence_id FROM translation_features)
    GROUP BY ALL
),
alone AS (
    SELECT family, wording_id, sentence, pivot_lang, translation
    FROM shortest
    JOIN pivot_pairs USING (sentence_id)
    QUALIFY row_number() OVER (PARTITION BY wording_id ORDER BY pivot_lang, translation) = 1
)
SELECT
    getvariable('lang') AS lang,
    examples.family::INTEGER AS family,
    dense_rank() OVER (PARTITION BY examples.family ORDER BY is_alone, pivot_lang, translation)::INTEGER AS example,
    spell(words) AS wording,
    sentence,
    pivot_lang,
    translation
FROM (SELECT *, false AS is_alone FROM shared UNION SELECT *, true FROM alone) AS examples
JOIN members USING (wording_id)
ORDER BY ALL;
