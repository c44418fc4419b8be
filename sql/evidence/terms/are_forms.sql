-- Whether two stems look like forms of one word: one holds the other, they share a root of five letters behind a prefix,
-- or they differ only in their last letters.
CREATE TEMP MACRO are_forms(one, other) AS
    one = other
    OR (least(strlen(one), strlen(other)) >= 4 AND (contains(one, other) OR contains(other, one)))
    OR (least(length(one), length(other)) >= 3 AND (
        ends_with(one, other) OR ends_with(other, one)
        OR strip_accents(one)[:greatest(3, least(5, length(one) - 1, length(other) - 1))]
            = strip_accents(other)[:greatest(3, least(5, length(one) - 1, length(other) - 1))]
    ))
    OR (least(length(one), length(other)) >= 5 AND (contains(one[:8], other[:5]) OR contains(other[:8], one[:5])));
