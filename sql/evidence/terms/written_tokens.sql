-- One row is a written word of a translation, or a run of Han or katakana. Hiragana is mostly grammar, and is left out.
-- The cost of aligning grows with the square of a message's length, and messages of over 60 words are rare.
CREATE TEMP TABLE written_tokens AS
WITH split AS MATERIALIZED (
    SELECT unit_id, lang, regexp_extract_all(
        text, '\p{Han}{1,40}|\p{Katakana}[\p{Katakana}ー]{0,40}|[^\PL\p{Han}\p{Hiragana}\p{Katakana}ー](?:[^\PL\p{Han}\p{Hiragana}\p{Katakana}ー]|[\pM\d])*'
    ) AS words
    FROM project_units
)
SELECT unit_id, lang, generate_subscripts(words, 1)::INTEGER AS word_index, unnest(words)[:80] AS word
FROM split
WHERE len(words) <= 60;
