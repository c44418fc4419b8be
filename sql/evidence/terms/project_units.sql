-- One row is a finished translation in a project's locale files, as a user reads it. The translations of one source unit
-- share a message_id, and those of one source text share a source_id. `unit_index` counts within the locale. Unlike it
-- and message_id, the other ids depend on which locales are loaded, and so are in no cached relation.
CREATE TEMP TABLE project_units (
    unit_id INTEGER, lang VARCHAR, unit_index INTEGER, message_id UBIGINT, source_id INTEGER, context VARCHAR,
    plural VARCHAR, text VARCHAR
);
