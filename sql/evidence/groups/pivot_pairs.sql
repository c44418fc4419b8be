-- One row is a loaded pair of a sentence of the language and its translation into a chosen pivot.
-- Translations have one meaning when they differ only in case, accelerator marks, the spelling of placeholders or
-- closing punctuation. A question mark counts, since it may be all that shows a question.
-- Parameters: bracketed_accelerator, lang, pivots, placeholder
CREATE TEMP TABLE pivot_pairs AS
SELECT
    sentence_id,
    pivot_lang,
    translation,
    hash(pivot_lang, regexp_replace(lower(CASE
        WHEN regexp_matches(translation, '[_&~%{$]') THEN regexp_replace(
            regexp_replace(
                regexp_replace(translation, getvariable('bracketed_accelerator'), '', 'g'),
                getvariable('placeholder'), '%s', 'g'
            ),
            '[_&~]', '', 'g'
        )
        ELSE translation
    END), '[.:!…。：！ \x{a0}]+$', '')) AS meaning,
    corpus_id
FROM sentence_pairs
JOIN sentences ON sentence = text
WHERE covers(getvariable('lang'), lang) AND list_contains(getvariable('pivots'), pivot_lang);
