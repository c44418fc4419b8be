-- One row is a frequent pair, with what its words alone show. Each pair has both orders.
-- @wording One wording, as words separated by spaces.
-- @other Its partner.
-- @is_expansion Whether one of them writes out a clitic of the other.
-- @drops_complementizer Whether one is the other less a last word that the profile lists as an optional link: know that, know.
-- @pos The part of speech in which both end, each taken alone; otherwise NULL.
-- @has_other_pos Whether two single words are mostly tagged differently. Taggers err too often for this to be a veto.
-- @veto Why it can give no rule; NULL if it goes on to be weighed.
-- Parameters: lang, little_inflection, optional_links
CREATE TABLE screened_pairs AS
-- Where a wording stands for two forms of one word, the pivots do not show which of them is right.
WITH ambiguous_inflections AS (
    SELECT one.wording, one.other
    FROM frequent_candidates AS one
    JOIN inflected_pairs AS forms ON forms.wording = one.other
    JOIN frequent_candidates AS competitor ON competitor.wording = one.wording AND competitor.other = forms.other
    WHERE if(
        one.support > 1,
        if(getvariable('little_inflection'), 1.5, 3) * competitor.support >= one.support,
        competitor.mutual_prob >= 0.7 * one.mutual_prob
    )
),
-- The host keeps its spelling (do n't, do not). Where it is no word by itself, the usual partner counts (wo n't).
whole_hosts AS (SELECT split_part(wording, ' ', 1) FROM frequent_candidates WHERE NOT contains(wording, '''')),
expansions AS (
    SELECT wording, other
    FROM frequent_candidates
    WHERE regexp_full_match(wording, '\S+ \S+') AND is_clitic(split_part(wording, ' ', 2))
        AND NOT contains(other, '''') AND wording[1] = other[1]
        AND ends_with(other, split_part(wording, '''', -1))
    QUALIFY (split_part(wording, ' ', 1) = split_part(other, ' ', 1) AND regexp_full_match(other, '\S+ \S+'))
        OR (split_part(wording, ' ', 1) NOT IN (FROM whole_hosts)
            AND row_number() OVER (PARTITION BY wording ORDER BY support DESC, other) = 1)
),
compared AS (
    SELECT
        pair.wording,
        other,
        is_preferred,
        regexp_split_to_array(pair.wording, '[ -]') AS own_words,
        regexp_split_to_array(other, '[ -]') AS other_words,
        list_bool_or([is_clitic(word) FOR word IN list_concat(own_words, other_words)]) AS has_clitic,
        list_contains(getvariable('optional_links')::VARCHAR[], greatest(own_words, other_words)[-1])
            AND greatest(own_words, other_words)[:-2] = least(own_words, other_words) AS drops_complementizer,
        -- "Log in" is a verb and "login" a noun, and so with most spellings that set a function word apart.
        own.sound = others.sound AND NOT (own.has_separate_function_word OR others.has_separate_function_word)
            AS is_respelling,
        (pair.wording, other) IN (SELECT unnest([(wording, other), (other, wording)]) FROM expansions) AS is_expansion,
        list_has_all(others.possible, own.sure) AND list_has_all(own.possible, others.sure) AS keeps_classes,
        -- Function words may change along with all the others: "at once" is "immediately".
        own.sound <> others.sound AND len(own.open_words) * len(others.open_words) > 0
            AND NOT list_has_any(own.open_words, others.open_words)
            AND list_has_all(others.possible, own.sure_in_idiom) AND list_has_all(own.possible, others.sure_in_idiom)
            AS is_idiom,
        coalesce(changes_pos, own.isolated_tags <> others.isolated_tags AND NOT contains(pair.wording || other, ' '))
            AS has_other_pos,
        contains(own.isolated_tags || others.isolated_tags, 'PROPN') AS has_name_tag,
        split_part(own.isolated_tags, ' ', -2) AS last_tag,
        if(last_tag = split_part(others.isolated_tags, ' ', -2), last_tag, NULL) AS pos
    FROM frequent_candidates AS pair
    JOIN wording_classes AS own ON own.wording = pair.wording
    JOIN wording_classes AS others ON others.wording = pair.other
)
SELECT
    getvariable('lang') AS lang,
    wording,
    other,
    is_respelling,
    is_expansion,
    drops_complementizer,
    pos,
    coalesce(has_other_pos AND NOT (is_respelling OR is_expansion), false) AS has_other_pos,
    CASE
        WHEN (drops_complementizer OR is_preferred) AND NOT has_clitic THEN NULL
        WHEN NOT (keeps_classes OR is_idiom) OR (is_respelling AND has_name_tag) OR lower(wording) = lower(other)
            THEN 'changes a closed class or a name'
        WHEN is_expansion THEN NULL
        -- Contractions go one way, so no other rule makes or takes one.
        WHEN has_clitic THEN 'holds a contraction'
        WHEN is_respelling THEN NULL
        WHEN len(own_words) <> len(other_words)
            AND (list_has_all(own_words, other_words) OR list_has_all(other_words, own_words)) THEN 'drops a word'
        WHEN list_sort(own_words) = list_sort(other_words)
            OR own_words[1] = other_words[-1] OR own_words[-1] = other_words[1] THEN 'changes the word order'
        WHEN (wording, other) IN (SELECT (wording, other) FROM inflected_pairs) THEN 'changes an inflection'
        WHEN (wording, other) IN (SELECT unnest([(wording, other), (other, wording)]) FROM ambiguous_inflections)
            THEN 'the pivots hide its inflection'
    END AS veto
FROM compared;
