-- One row is a selected link whose wording holds that of no stronger one. The longest match wins, so any other link
-- would hide a stronger one, and is rewritten by these first.
CREATE TEMP TABLE primary_key_rules AS
WITH pieces AS (
    SELECT link_id, support, array_to_string(words[first_index:last_index], ' ') AS piece
    FROM (SELECT link_id, support, string_split(minor, ' ') AS words FROM selected_key_links WHERE contains(minor, ' '))
    CROSS JOIN range(1, 9) AS firsts (first_index) CROSS JOIN range(1, 9) AS lasts (last_index)
    WHERE first_index <= last_index AND last_index <= len(words) AND last_index - first_index + 1 < len(words)
)
FROM selected_key_links
WHERE link_id NOT IN (
    SELECT pieces.link_id
    FROM pieces JOIN selected_key_links AS inner_link ON piece = concat_ws(' ', left_context, minor, right_context)
    WHERE inner_link.support > 2.5 * pieces.support
);
