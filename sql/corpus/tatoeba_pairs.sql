-- One row is a link with its sentences, in each direction. A link to a missing sentence is dangling.
CREATE TEMP VIEW tatoeba_pairs AS
WITH links AS (
    SELECT sentence_id AS first, translation_id AS second FROM tatoeba_links
    UNION
    SELECT translation_id, sentence_id FROM tatoeba_links
)
SELECT
    first, second, one.lang, other.lang AS pivot_lang, one.text, other.text AS translation,
    one.sentence_id IS NULL OR other.sentence_id IS NULL AS is_dangling
FROM links
LEFT JOIN tatoeba_sentences AS one ON one.sentence_id = first
LEFT JOIN tatoeba_sentences AS other ON other.sentence_id = second;
