-- One row is a term in the source texts that a locale translates. `source_term` is its shortest form. A term of the
-- product is often a whole message somewhere.
CREATE TEMP TABLE locale_terms AS
SELECT
    lang, term_id, term, min((length(source_word), source_word))[2] AS source_term, bool_or(is_content) AS is_content,
    count(*) AS term_frequency, avg(is_noun::INTEGER) AS noun_share, avg(1 / source_length) AS prominence,
    bool_or(source_length = 1) AS is_whole_message
FROM project_units JOIN source_terms USING (source_id)
GROUP BY ALL;
