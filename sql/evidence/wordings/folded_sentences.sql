-- One row is a translated sentence as a matching key sees it: without case, punctuation or contractions.
CREATE TEMP TABLE folded_sentences AS
WITH folded AS MATERIALIZED (
    SELECT sentence_id, bare_words(text) AS bare FROM sentences SEMI JOIN pivot_pairs USING (sentence_id)
)
SELECT sentence_id, tokens, hash_tokens(tokens) AS sentence_hash, false AS is_question
FROM (SELECT sentence_id, string_split('<s> ' || bare || ' </s>', ' ') AS tokens FROM folded WHERE bare <> '');
