-- One row is a distinct stem of a translation, at its first occurrence. `word` is the written word that it is `part` of.
CREATE TEMP TABLE target_tokens AS
WITH parts AS (
    SELECT
        unit_id, stem_id, is_function_word, word_index, word, part, part_count,
        word_index - 1 + (part_index + 0.5) / part_count AS word_offset,
        max(word_index) OVER (PARTITION BY unit_id) AS word_count
    FROM written_tokens JOIN word_parts USING (lang, word) JOIN target_stems USING (lang, stem)
    QUALIFY row_number() OVER (PARTITION BY unit_id, stem_id ORDER BY word_index, part_index) = 1
)
SELECT * EXCLUDE (word_offset), (word_offset / word_count)::FLOAT AS target_position FROM parts;
