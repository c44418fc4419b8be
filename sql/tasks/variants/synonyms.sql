-- One row is two phrases that are interchangeable without any context, for query expansion, after a person's decisions.
CREATE TABLE synonyms (
    lang VARCHAR NOT NULL,
    phrase_a VARCHAR NOT NULL,
    phrase_b VARCHAR NOT NULL,
    confidence DOUBLE NOT NULL,
    support BIGINT NOT NULL,
    pivots VARCHAR[] NOT NULL
);
