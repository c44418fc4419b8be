-- One row is a DP-matched pair of sentences from one group, with at most max_variants variant words in each.
-- @sentence_a One sentence, as it was loaded.
-- @sentence_b The other.
-- @differences Each stretch where they differ: the common word on either side, the words of each and their tags.
-- An insertion or deletion has no words on one side.
-- Parameters: lang, max_variants
CREATE TABLE ss_pairs AS
WITH members AS (
    SELECT group_id, sentence, words, tags, len(string_split(words, ' ')) AS word_count
    FROM ss_members
    WHERE lang = getvariable('lang') AND matched
),
compared AS MATERIALIZED (
    SELECT
        lang,
        group_id,
        pivot_lang,
        a.sentence AS sentence_a,
        b.sentence AS sentence_b,
        dp_match(a.words, b.words, a.tags, b.tags, getvariable('max_variants')::INTEGER) AS differences
    FROM ss_groups
    JOIN members AS a USING (group_id)
    JOIN members AS b USING (group_id)
    WHERE lang = getvariable('lang')
        AND a.words < b.words
        AND abs(a.word_count - b.word_count) <= getvariable('max_variants')
)
FROM compared
WHERE differences IS NOT NULL;
