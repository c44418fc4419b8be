-- One row is a message of a locale file, or one plural form of it, exactly as the file has it.
-- @key What joins it to other locales: a key with dots between its levels, an id, or a msgid.
-- @context The msgctxt or Qt context that tells it from messages with the same key; otherwise NULL.
-- @plural Its CLDR plural category, or the index of its form in gettext and Qt; otherwise NULL.
-- @state translated, approved, unfinished or rejected. Only the first two are in segments.
-- @syntax Its placeholder syntax, where the format or a flag gives one: printf, braces, java, icu or qt.
-- @source The text that it translates; NULL in the source locale.
-- @text Its text, with all tabs, line breaks and markup.
CREATE TABLE translation_units (
    corpus_id INTEGER NOT NULL,
    lang VARCHAR NOT NULL,
    key VARCHAR NOT NULL,
    context VARCHAR,
    plural VARCHAR,
    state VARCHAR NOT NULL,
    syntax VARCHAR,
    source VARCHAR,
    text VARCHAR NOT NULL
);
