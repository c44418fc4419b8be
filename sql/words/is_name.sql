-- Whether a truecased word has a capital that shows a name. None does in a language that gives every noun one.
-- Parameters: capitalized_nouns
CREATE TEMP MACRO is_name(word) AS regexp_matches(word, '\p{Lu}') AND NOT getvariable('capitalized_nouns');
