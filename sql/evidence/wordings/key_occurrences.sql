-- One row is an occurrence of a key phrase in a folded sentence.
CREATE TEMP TABLE key_occurrences AS
SELECT phrase_id, sentence_hash, left_context, right_context FROM occurrences_of('folded_sentences', 'key_phrases');
