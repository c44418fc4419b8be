-- One row is a source term of the loaded locale files, and one of its translations in a locale.
-- @lang The locale of the translation.
-- @source_lang The language of the source term.
-- @source_term The term, in its shortest form. It counts with its inflected forms, and has at least two messages.
-- @translation The translation, in its commonest form. Other than the usual one, it has two messages or a finding.
-- @message_count Messages with the term that have this translation.
-- @term_message_count Messages with the term in this locale.
-- @is_usual Whether it is the term's most frequent translation.
-- @finding_count Those of its messages that paranorm check reports as inconsistent-term.
CREATE TABLE terms (
    lang VARCHAR,
    source_lang VARCHAR,
    source_term VARCHAR,
    translation VARCHAR,
    message_count BIGINT,
    term_message_count BIGINT,
    is_usual BOOLEAN,
    finding_count BIGINT
);
