-- One row is a distinct sentence of the language, as a list of truecased tokens between head and end marks.
CREATE TEMP TABLE tokenized_sentences AS
SELECT sentence_id, tokens, hash_tokens(tokens) AS sentence_hash, is_question
FROM (SELECT sentence_id, string_split(words, ' ') AS tokens, ends_with(text, '?') OR ends_with(text, '？')
    OR ends_with(text, '؟') AS is_question FROM sentences);
