-- One row is a word of a source text, or a verb with its particle. Inflected forms of a word share their term.
CREATE TEMP TABLE source_tokens (
    source_id INTEGER, source_index INTEGER, term VARCHAR, source_word VARCHAR, is_content BOOLEAN, is_noun BOOLEAN
);
