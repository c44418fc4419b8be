-- A number that the same words have in any order. It is stored, so it cannot rest on hash(), which versions change.
CREATE TEMP MACRO bag_of(words) AS list_sum([md5_number_lower(word) >> 8 FOR word IN words])::BIGINT;
