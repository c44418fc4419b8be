-- One row is a row of feature_values for a candidate for variants. Two spellings of the same words have features of their own.
-- Parameters: lang
CREATE TEMP VIEW variant_features AS
-- The share of the uses of a phrase's rarest content word that are within the phrase.
WITH cohesions AS MATERIALIZED (
    SELECT phrase.wording_id AS phrase_id, max(phrase.uses / part.uses) AS cohesion
    FROM (SELECT wording_id, uses, unnest(content) AS word FROM wordings WHERE contains(wording, ' ')) AS phrase
    JOIN wordings AS part ON part.wording = word
    GROUP BY ALL
),
joined AS (
    SELECT
        pair.*, statistics.*, least(uses, other_uses) AS rarer_uses,
        1 - least(coalesce(one.cohesion, 1), coalesce(two.cohesion, 1)) AS looseness,
        EXISTS (FROM phrase_table_pairs) AS has_phrase_table
    FROM variant_candidates AS pair
    JOIN pair_statistics AS statistics USING (pair_key)
    LEFT JOIN cohesions AS one ON one.phrase_id = wording_id
    LEFT JOIN cohesions AS two ON two.phrase_id = other_id
),
named AS (
    SELECT pair_id, unnest(map_entries(CASE WHEN is_respelling THEN MAP {
        'respelling': 1,
        'respelling_cosine': translation_cosine,
        'respelling_too_rare_to_compare': (pivots_compared = 0)::INTEGER,
        'respelling_groups': ln(1 + support),
        'respelling_context_similarity': context_similarity,
        'respelling_cooccurrence': cooccurrence,
        'respelling_spaced': (contains(wording, ' ') AND NOT regexp_matches(wording, '\p{Han}|\p{Katakana}'))::INTEGER,
        'respelling_hyphenated': (replace(other, '-', ' ') = wording)::INTEGER,
        'respelling_function_word':
            (contains(wording, ' ') AND NOT contains(wording || other, '''') AND has_function_word)::INTEGER,
        'respelling_identifier': regexp_matches(spelling || ' ' || other_spelling, '\p{Ll}\p{Lu}|\p{Lu}{4}')::INTEGER
    } ELSE MAP {
        'intercept': 1,
        'translation_cosine': translation_cosine,
        'translation_overlap': translation_overlap,
        'low_cosine': low_cosine,
        'several_pivots': (pivots_compared > 2)::INTEGER,
        'many_pivots': (pivots_compared > 10)::INTEGER,
        'many_pivots_overlap': if(pivots_compared > 10, translation_overlap, 0),
        'groups': sqrt(support) / 3,
        'group_pivots': ln(1 + len(group_pivots)),
        'uses': ln(rarer_uses),
        'few_uses': 1 / sqrt(rarer_uses),
        'context_similarity': context_similarity,
        'cooccurrence': cooccurrence,
        'minimal_pair_agreement': minimal_pair_agreement,
        'minimal_pair_contrast': minimal_pair_contrast,
        'in_terms': (term_support > 0)::INTEGER,
        'term_support': ln(1 + term_support),
        'term_agreement': term_agreement,
        'same_start': (NOT starts_with(other, wording) AND wording[:4] = other[:4])::INTEGER,
        'one_starts_the_other': starts_with(other, wording)::INTEGER,
        'one_ends_the_other': (ends_with(other, wording) OR ends_with(wording, other))::INTEGER,
        'same_last_letter': (wording[-1] = other[-1])::INTEGER,
        'same_ending': (wording[-2:] = other[-2:])::INTEGER,
        'other_case': (regexp_matches(spelling, '^\p{Lu}') <> regexp_matches(other_spelling, '^\p{Lu}'))::INTEGER,
        'loanword': (regexp_matches(wording, '\p{Katakana}') <> regexp_matches(other, '\p{Katakana}'))::INTEGER,
        'loose_phrase': looseness,
        'only_function_words': is_grammatical::INTEGER,
        'phrase_table': has_phrase_table::INTEGER,
        'pivot_probability': sqrt(mutual_prob)
    } END::MAP(VARCHAR, DOUBLE)), recursive := true)
    FROM joined
)
SELECT getvariable('lang') AS lang, 'variants' AS task, pair_id, key AS feature, value FROM named WHERE value <> 0;
