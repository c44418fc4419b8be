-- One row is a group of synonymous sentences: two or more that have the same translation in one pivot language.
-- @group_id Number of the group within its language.
-- @sentences The sentences, as they were loaded.
-- @size How many they are.
CREATE VIEW ss_groups AS
SELECT lang, group_id, pivot_lang, translation, list(sentence ORDER BY sentence) AS sentences, count(*) AS size
FROM ss_members
GROUP BY lang, group_id, pivot_lang, translation;
