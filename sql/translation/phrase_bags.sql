-- One row is a source phrase of several words, by which a phrase with the same words in another order is found.
-- @bag Sum of a 56-bit hash of each word.
-- Parameters: source_lang, target_lang
CREATE TABLE phrase_bags AS
SELECT
    getvariable('source_lang') AS source_lang,
    getvariable('target_lang') AS target_lang,
    source,
    bag_of(string_split(source, ' ')) AS bag
FROM (SELECT DISTINCT source FROM original_pairs WHERE len(string_split(source, ' ')) BETWEEN 2 AND 30);
