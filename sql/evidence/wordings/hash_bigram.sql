-- A 48-bit hash of two adjacent tokens, so that a sum of them cannot overflow.
CREATE TEMP MACRO hash_bigram(one, next) AS (hash(hash(one, next)) >> 16)::BIGINT;
