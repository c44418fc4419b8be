-- The sum of the hashes of the bigrams of a token list. Replacing a phrase changes only the terms around it, so the hash
-- of the result follows from that of the sentence without reading the sentence again. Two lists with the same bigrams in another
-- order have one hash, which takes a repeated word and is rare in text.
CREATE TEMP MACRO hash_tokens(tokens) AS
coalesce(list_sum([hash_bigram(token, tokens[token_index + 1]) FOR token, token_index IN tokens[:-2]]), 0)::BIGINT;
