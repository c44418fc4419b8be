-- One row is a mined language, with the settings of its last run. The views read their thresholds here.
-- @pivots Pivot languages used.
-- @tagged Whether words were told apart by part of speech too.
-- @min_words Shorter sentences join no group, unless they are labels, without closing punctuation.
-- @max_variants Sentence pairs with more variant words in either sentence are dropped.
-- @max_group_size Only this many sentences of a group, the most frequent, are DP-matched.
-- @min_groups Groups that an expression pair needs, in the paper method.
-- @min_ratio Co-occurrence ratio that a pair needs in the paper method.
-- @min_support Independent sentence pairs, in any contexts, that a pair of wordings needs in the adaptive method.
-- @min_confidence Confidence that a rule needs in the adaptive method.
-- @corpora Fingerprints of the corpora that had the language then.
-- @version The version of paranorm that mined it; NULL before 0.2.
-- @tokenizer Hash of the code and language profile that made and tagged its words; NULL before 0.2.
-- @class_files Hash of the files given with --classes and --review; NULL without any.
-- @mined_at When it was mined, in UTC.
CREATE TABLE mining_settings (
    lang VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    pivots VARCHAR[] NOT NULL,
    tagged BOOLEAN NOT NULL,
    min_words INTEGER NOT NULL,
    max_variants INTEGER NOT NULL,
    max_group_size INTEGER NOT NULL,
    min_groups INTEGER NOT NULL,
    min_ratio DOUBLE NOT NULL,
    min_support INTEGER NOT NULL,
    min_confidence DOUBLE NOT NULL,
    corpora VARCHAR[] NOT NULL,
    mined_at TIMESTAMP NOT NULL,
    version VARCHAR,
    tokenizer VARCHAR,
    class_files VARCHAR
);
