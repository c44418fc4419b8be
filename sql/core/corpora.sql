-- One row is a loaded corpus: a file, or a set of aligned files.
-- @corpus_id Its number, by which other relations refer to it.
-- @name The file name or names; from a folder, the path within it.
-- @langs Its languages; a single one for monolingual text.
-- @row_count Number of rows loaded.
-- @fingerprint Hash of the loaded text and its languages, by which a second load is recognized.
-- @loaded_at When it was loaded, in UTC.
CREATE TABLE corpora (
    corpus_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    langs VARCHAR[] NOT NULL,
    row_count BIGINT NOT NULL,
    fingerprint VARCHAR NOT NULL,
    loaded_at TIMESTAMP NOT NULL
);
