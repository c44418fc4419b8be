-- One row is a pair that passes the co-occurrence filter, and is weighed context by context.
-- The paper's ratio counts the uses between two given words. This one counts all uses, so it need only be a hundredth
-- of min_ratio: enough to drop two frequent wordings that met by chance.
-- @ratio Its independent sentence pairs and phrase support, over the uses of its rarer wording.
CREATE VIEW cooccurring_wordings AS
SELECT lang, pair_id, minor, major, (sentence_pairs + phrase_support) / least(minor_uses, major_uses) AS ratio
FROM wording_pairs
JOIN mining_settings USING (lang)
WHERE 100 * (sentence_pairs + phrase_support) / least(minor_uses, major_uses) >= min_ratio;
