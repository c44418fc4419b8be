-- One row is an occurrence of a requested wording, in translated or monolingual text.
CREATE TEMP TABLE occurrences AS
FROM occurrences_of('tokenized_sentences', 'phrases') JOIN (SELECT phrase_id, wording_id FROM phrases) USING (phrase_id);
