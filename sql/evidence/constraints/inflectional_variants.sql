-- One row is two similar wordings that seem to be forms of one: file and files, log in and logged in. Both orders are
-- here, and each wording with itself. Irregular forms count only if one extends the other,
-- or the two are translated alike.
CREATE TEMP TABLE inflectional_variants AS
WITH known AS MATERIALIZED (
    SELECT wording_id, wording, letters, string_split(wording, ' ') AS parts FROM wordings
    WHERE wording_id IN (SELECT unnest([wording_id, other_id]) FROM similar_wordings)
),
slots AS MATERIALIZED (
    SELECT
        wording_id,
        letters,
        word,
        hash(parts[:word_index - 1], word[:if(strlen(word) >= 3 * length(word), 1, 3)], parts[word_index + 1:]) AS frame
    FROM (SELECT *, unnest(parts) AS word, generate_subscripts(parts, 1) AS word_index FROM known)
),
differing AS MATERIALIZED (
    SELECT a.wording_id, b.wording_id AS other_id, a.word, b.word AS other
    FROM slots AS a
    JOIN slots AS b ON a.frame = b.frame AND a.wording_id < b.wording_id AND a.letters <> b.letters
    WHERE starts_with(b.word, a.word[:-4]) AND starts_with(a.word, b.word[:-7])
),
inflected AS (FROM inflections_of(differing, vocabulary)),
inflections AS MATERIALIZED (
    SELECT wording_id, other_id, is_regular
    FROM differing
    JOIN inflected USING (word, other)
    LEFT JOIN (SELECT wording_id, other_id, translation_cosine FROM similar_wordings) USING (wording_id, other_id)
    WHERE is_regular OR ((translation_cosine > 0 OR ending = '') AND length(ending) <= 2 AND length(other_ending) <= 3)
)
FROM inflections
UNION ALL SELECT other_id, wording_id, is_regular FROM inflections
UNION ALL SELECT wording_id, wording_id, true FROM known;
