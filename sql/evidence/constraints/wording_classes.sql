-- One row is a candidate wording, the closed classes that it surely has, and those that it may have.
-- A name is a class of its own. Classes are counted, so that "I am" is not "am" where both words show the person.
-- sure_in_idiom leaves out the function words that mean nothing of their own in a phrase such as "at once".
-- Parameters: in_idioms, lang
CREATE TEMP TABLE wording_classes AS
WITH parts AS (
    SELECT wording, unnest(regexp_split_to_array(wording, '[ -]')) AS word
    FROM (SELECT DISTINCT wording FROM frequent_candidates)
),
memberships AS (
    SELECT
        wording,
        word,
        coalesce(class, if(is_name(word) AND regexp_matches(word, '\p{Ll}'), word, NULL)) AS member_of,
        coalesce(is_ambiguous, false) AS is_ambiguous,
        list_contains(getvariable('in_idioms')::VARCHAR[], word) AS is_light
    FROM parts
    LEFT JOIN (FROM word_classes WHERE lang = getvariable('lang') AND class <> 'no cue') USING (word)
)
SELECT
    wording,
    sound(wording) AS sound,
    contains(wording, ' ') AND bool_or(member_of IS NOT NULL AND regexp_full_match(word, '\p{Latin}+'))
        AS has_separate_function_word,
    tag_words('<s> ' || wording || ' </s>', NULL, NULL) AS isolated_tags,
    coalesce(list(word) FILTER (member_of IS NULL), []) AS open_words,
    coalesce(list(member) FILTER (member_of IS NOT NULL AND NOT is_ambiguous), []) AS sure,
    coalesce(list(member) FILTER (member_of IS NOT NULL AND NOT is_ambiguous AND NOT is_light), []) AS sure_in_idiom,
    coalesce(list(member) FILTER (member_of IS NOT NULL), []) AS possible
FROM (
    SELECT *, member_of || ' ' || row_number() OVER (PARTITION BY wording, member_of ORDER BY is_ambiguous) AS member
    FROM memberships
)
GROUP BY wording;
