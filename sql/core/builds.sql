-- One row is a stage's result for one language or pair, and what it was built from.
-- @stage The stage, such as mine, align or paraphrases.
-- @scope The language or pair, and the aligner or system where the stage has several.
-- @definition Hash of the SQL and code that built it; empty where an earlier format kept none.
-- @corpora Fingerprints of the corpora that it was built from. It is deleted with any of them.
-- @inputs The other builds that it was built from, each as its stage and scope.
-- @settings The options that it was built with, as JSON.
-- @is_stale Whether one of its inputs was built again since. Its rows are then gone.
CREATE TABLE builds (
    stage VARCHAR NOT NULL,
    scope VARCHAR[] NOT NULL,
    definition VARCHAR NOT NULL,
    corpora VARCHAR[] NOT NULL,
    inputs VARCHAR[] NOT NULL,
    settings VARCHAR NOT NULL,
    is_stale BOOLEAN NOT NULL
);
