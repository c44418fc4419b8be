-- One row is a direction of translation whose table was augmented, and how.
-- @sides Which phrases were paraphrased: source, target or both.
-- @collections The paraphrases used: seed, harvested, out-of-table, spelling, edited.
-- @score What weighs a paraphrase: pivprob or cossim.
-- @restricted_to Name of the text to whose phrases the table was restricted; NULL when it serves any text.
-- @table_signature Identifies the phrase table that was augmented.
CREATE TABLE augmentations (
    source_lang VARCHAR NOT NULL,
    target_lang VARCHAR NOT NULL,
    sides VARCHAR[] NOT NULL,
    collections VARCHAR[] NOT NULL,
    score VARCHAR NOT NULL,
    restricted_to VARCHAR
);
