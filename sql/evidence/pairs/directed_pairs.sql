-- One row is a co-occurring pair of the language that is being mined, with the ids of its wordings and their spellings.
-- Parameters: lang
CREATE TEMP TABLE directed_pairs AS
SELECT
    pair.* EXCLUDE (lang), pair_key(minor.wording_id, major.wording_id) AS pair_key,
    minor.wording_id AS minor_id, major.wording_id AS major_id,
    minor.phrase_id AS minor_phrase_id, major.phrase_id AS major_phrase_id
FROM wording_pairs AS pair
SEMI JOIN cooccurring_wordings USING (lang, pair_id)
JOIN phrases AS minor ON minor.phrase = pair.minor
JOIN phrases AS major ON major.phrase = pair.major
WHERE lang = getvariable('lang');
