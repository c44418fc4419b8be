-- The feature that is 1 for one pair of wordings. Most loose changes are so wherever they occur, so a pair that has
-- labels has a weight of its own.
-- Parameters: lang
CREATE TEMP MACRO name_pair(one, other) AS format('pair={}: {} | {}', split_part(getvariable('lang'), '-', 1), one, other);
