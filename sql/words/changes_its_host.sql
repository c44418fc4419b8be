-- Whether a word is a clitic that starts inside the word before it, which is then no word of its own: ca n't, wo n't.
-- Parameters: clitics
CREATE TEMP MACRO changes_its_host(word) AS
NOT starts_with(word, '''') AND list_contains(getvariable('clitics')::VARCHAR[], word);
