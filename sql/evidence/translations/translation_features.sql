-- One row is a sentence and the features in its translation into one pivot. A feature is the first five letters of a word,
-- or a short piece of unspaced text, so that a pivot needs no stemmer or segmenter. English inflects little, and
-- keeps seven: translate is not transform.
CREATE TEMP TABLE translation_features AS
SELECT
    sentence_id,
    pivot_lang,
    list_distinct([
        hash(pivot_lang, left(word, if(pivot_lang = 'en', 7, 5)))
        FOR word IN regexp_extract_all(
            lower(CASE
                WHEN NOT regexp_matches(translation, '[<{_&~]') THEN translation
                -- Tags and ICU keywords are the same in every translation.
                WHEN regexp_matches(translation, '</|, *(plural|select)') THEN translate(regexp_replace(
                    translation, '</?\w[^<>]*>|\{ *\w+ *, *(plural|select\w*) *,|=?\w+ *\{', ' ', 'g'
                ), '_&~', '')
                ELSE translate(translation, '_&~', '')
            END),
            '\p{Han}{1,2}|[\p{Katakana}ー]+|\p{Hiragana}{1,2}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{1,3}'
            || '|[^\PL\p{Han}\p{Hiragana}\p{Katakana}][^\s\pP\pS\p{Han}\p{Hiragana}\p{Katakana}]*'
        )
    ]) AS feature_ids
FROM (
    SELECT sentence_id, pivot_lang, arg_min(translation, hash(translation)) AS translation FROM pivot_pairs GROUP BY ALL
);
