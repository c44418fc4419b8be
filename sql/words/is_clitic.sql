-- Whether a word leans on the one before it, so that no wording can start with it: n't, 's.
-- Parameters: clitics
CREATE TEMP MACRO is_clitic(word) AS list_contains(getvariable('clitics')::VARCHAR[], lower(word));
