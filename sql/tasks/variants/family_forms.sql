-- One row is two wordings of a family, in either order, and a form of each that match: the wordings themselves, or
-- "deleted" and "removed". A form that is too rare to have been compared has no id.
-- Every wording and form occurs in the corpus as a whole. `major` is written into text, so it has no positional capital.
CREATE TEMP TABLE family_forms AS
WITH members AS MATERIALIZED (FROM family_members JOIN spelled_wordings USING (wording_id)),
pairs AS MATERIALIZED (
    SELECT
        family, a.wording_id, b.wording_id AS standard_id,
        a.mid_sentence_spelling AS wording, b.mid_sentence_spelling AS standard,
        a.letters = b.letters AS is_respelling
    FROM members AS a JOIN members AS b USING (family)
    WHERE a.wording_id <> b.wording_id
),
forms AS MATERIALIZED (FROM inflectional_variants WHERE wording_id <> other_id),
scored AS (
    SELECT minor_id, major_id, a.mid_sentence_spelling AS minor, b.mid_sentence_spelling AS major, confidence
    FROM (
        SELECT unnest([wording_id, other_id]) AS minor_id, unnest([other_id, wording_id]) AS major_id, confidence
        FROM scored_variants
    )
    JOIN spelled_wordings AS a ON a.wording_id = minor_id
    JOIN spelled_wordings AS b ON b.wording_id = major_id
),
translated_alike AS MATERIALIZED (
    SELECT pairs.*, minor_id, major_id, minor, major
    FROM pairs
    JOIN forms AS one USING (wording_id)
    JOIN scored ON minor_id = one.other_id
    SEMI JOIN forms AS two ON two.wording_id = standard_id AND two.other_id = major_id
    -- A long ending makes another word: light is no form of lightness.
    WHERE length(pairs.wording) - length(minor) <= 3
    QUALIFY row_number() OVER (PARTITION BY pairs.wording_id, standard_id, minor_id ORDER BY confidence DESC, major) = 1
        AND row_number() OVER (PARTITION BY pairs.wording_id, standard_id, major_id ORDER BY confidence DESC, minor) = 1
),
common_endings AS (
    SELECT minor[length(wording) + 1:] AS ending
    FROM translated_alike
    WHERE starts_with(minor, wording) AND minor[-1] = major[-1]
    GROUP BY ALL
    HAVING count(DISTINCT family) >= 3
),
-- An ending goes on the last word that is no particle, whose last letter may double or fall: logged in, deleting.
heads AS MATERIALIZED (
    SELECT wording_id, parts, len(parts) - (len(parts) > 1 AND parts[-1] IN (FROM function_words))::INTEGER AS head_index
    FROM (SELECT wording_id, string_split(mid_sentence_spelling, ' ') AS parts FROM members WHERE len(content) > 0)
),
generated_forms AS MATERIALIZED (
    SELECT member.wording_id, ending, after <> '' AS has_particle, before || stem || ending || after AS usual_spelling
    FROM (
        SELECT
            wording_id,
            array_to_string(parts[:head_index - 1] || [''], ' ') AS before,
            array_to_string([''] || parts[head_index + 1:], ' ') AS after,
            parts[head_index] AS head
        FROM heads
    ) AS member
    CROSS JOIN common_endings
    CROSS JOIN unnest([head] || if(length(ending) > 1, [head || head[-1], rtrim(head, 'e')], [])) AS stems (stem)
    WHERE lower(stem || ending) IN (SELECT word FROM vocabulary)
),
form_phrases AS MATERIALIZED (
    SELECT DISTINCT usual_spelling AS phrase_id, string_split(usual_spelling, ' ') AS tokens FROM generated_forms
),
form_occurrences AS MATERIALIZED (
    SELECT phrase_id AS usual_spelling, sentence_id,
        start_index FROM occurrences_of('tokenized_sentences', 'form_phrases')
),
attested_forms AS MATERIALIZED (FROM generated_forms JOIN attested_spellings_of('form_occurrences') USING (usual_spelling)),
inflected AS MATERIALIZED (
    SELECT wording_id, ending, has_particle, min(mid_sentence_spelling) AS form FROM attested_forms GROUP BY ALL
),
ending_alike AS (
    SELECT pairs.*, a.wording_id AS minor_id, b.wording_id AS major_id, one.form AS minor, two.form AS major
    FROM pairs
    JOIN inflected AS one USING (wording_id)
    JOIN inflected AS two ON two.wording_id = standard_id AND two.ending = one.ending
        AND two.has_particle = one.has_particle
    LEFT JOIN wordings AS a ON a.wording = lower(one.form)
    LEFT JOIN wordings AS b ON b.wording = lower(two.form)
    -- Single words that were frequent enough to compare must have been translated alike, unlike dotted and pointed.
    WHERE is_respelling OR contains(one.form || two.form, ' ')
        OR (least(a.wording_id, b.wording_id), greatest(a.wording_id, b.wording_id))
            IN (SELECT (wording_id, other_id) FROM similar_wordings)
        OR (least(coalesce(a.uses, 1), coalesce(b.uses, 1)) < 4
            AND (length(one.ending) = 1 OR (pairs.wording_id, standard_id) IN (
                SELECT (wording_id, standard_id) FROM translated_alike GROUP BY ALL HAVING count(*) > 1
            )))
    QUALIFY row_number() OVER (PARTITION BY pairs.wording_id, standard_id, minor ORDER BY major) = 1
),
matched_forms AS (
    SELECT *, wording_id AS minor_id, standard_id AS major_id, wording AS minor, standard AS major FROM pairs
    UNION ALL
    FROM translated_alike
    UNION ALL
    FROM ending_alike ANTI JOIN translated_alike USING (wording_id, standard_id, minor)
),
form_spellings AS (SELECT mid_sentence_spelling AS minor, max(spelling) AS spelling FROM attested_forms GROUP BY ALL)
SELECT
    matched_forms.* REPLACE (
        member.words AS wording, standard_member.words AS standard, coalesce(compared.words, spelling) AS minor
    )
FROM matched_forms
JOIN spelled_wordings AS member USING (wording_id)
JOIN spelled_wordings AS standard_member ON standard_member.wording_id = standard_id
LEFT JOIN spelled_wordings AS compared ON compared.wording_id = minor_id
LEFT JOIN form_spellings USING (minor);
