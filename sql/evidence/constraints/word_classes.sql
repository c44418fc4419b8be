-- One row puts a word in a closed class. An adaptive rule has the same classes on both of its sides.
-- @word The word, in its case.
-- @class Name of the class.
-- @is_ambiguous Whether the word also has uses outside the class, so that a rule may take it either way.
-- Parameters: class_members, lang
CREATE TABLE word_classes AS
SELECT
    getvariable('lang') AS lang,
    rtrim(member[1], '?') AS word,
    member[2] AS class,
    member[1] LIKE '%?' AS is_ambiguous
FROM (SELECT unnest(getvariable('class_members')::VARCHAR[][]) AS member);
