-- One row is two translated, folded sentences that differ only in the wordings of a key pair.
CREATE TEMP TABLE key_minimal_pairs AS FROM key_minimal_pairs_of('key_pairs');
