-- One row is a sentence in a group. Sentences that have the same words are one.
-- @corpus Name of a corpus that gives it this translation.
-- @words Its words, between the head mark <s> and the end mark </s>.
-- @tags Part of speech of each word and mark; NULL when untagged.
-- @matched False where it was left out of DP-matching because its group is over max_group_size.
-- Parameters: lang, max_group_size
CREATE TABLE ss_members AS
WITH tagged AS MATERIALIZED (
    SELECT sentence_id, text, words, tag_words(words, given_words, given_tags) AS tags
    FROM sentences
    SEMI JOIN grouped_sentences USING (sentence_id)
)
SELECT
    getvariable('lang') AS lang,
    group_id,
    pivot_lang,
    translation,
    text AS sentence,
    corpus,
    words,
    tags,
    place <= getvariable('max_group_size') AS matched
FROM grouped_sentences
JOIN tagged USING (sentence_id);
