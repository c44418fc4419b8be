-- One row is a line of a Moses phrase table.
-- Parameters: all_fields, source_lang, target_lang
CREATE TEMP VIEW moses_phrase_lines AS
SELECT concat_ws(
    ' ||| ',
    moses_escape(source),
    moses_escape(target),
    printf(
        '%g %g %g %g', p_source_given_target, lex_source_given_target, p_target_given_source, lex_target_given_source
    ),
    CASE WHEN getvariable('all_fields') THEN coalesce(links, CASE WHEN pair_count IS NOT NULL THEN '' END) END,
    CASE WHEN getvariable('all_fields') THEN printf('%.7g %.7g %.7g', target_count, source_count, pair_count) END
) AS line
FROM phrase_table
WHERE source_lang = getvariable('source_lang') AND target_lang = getvariable('target_lang');
