-- One row is a unit of a checked locale that translates a term by another word than the usual one, with the features
-- within that locale that tell an inconsistency from another sense, a misalignment or ordinary language.
-- Parameters: checked_langs
CREATE TEMP TABLE term_deviations AS
WITH candidates AS MATERIALIZED (
    SELECT uses.*, use_count, usual_count, usual_source_count, usual_word, exclusivity, link_count, stem, usual_stem,
        stem_frequency
    FROM term_uses AS uses
    JOIN usual_translations USING (lang, term_id)
    JOIN term_translations USING (lang, term_id, stem_id)
    WHERE NOT has_usual AND NOT is_function_word AND usual_source_count >= 2 AND usual_count >= greatest(3,
        0.3 * use_count)
        AND usual_count > link_count AND list_contains(getvariable('checked_langs'), lang)
),
-- The term whose links a stem has most, and the source words and neighbours with which a locale keeps to the usual word.
main_terms AS (
    SELECT stem_id, arg_max(term_id, (link_count, term_id)) AS main_term_id, max(link_count) AS main_link_count
    FROM term_translations GROUP BY ALL
),
by_context AS MATERIALIZED (
    SELECT lang, term_id, source_word, previous_term, next_term, grouping(source_word, previous_term, next_term) AS kind,
        count(*) AS context_count, count_if(has_usual) AS context_usual_count
    FROM term_uses JOIN source_terms USING (source_id, term_id) SEMI JOIN candidates USING (lang, term_id)
    GROUP BY GROUPING SETS ((lang, term_id, source_word), (lang, term_id, previous_term), (lang, term_id, next_term))
),
-- A noun and a verb of one source word often have different translations, which shows in their tags, forms and case.
by_stem AS MATERIALIZED (
    SELECT
        term_id, stem_id, avg(is_noun::INTEGER) AS stem_noun_share, count(DISTINCT source_id) AS stem_source_count,
        avg(regexp_matches(source_word, '(ed|ing)$')::INTEGER) AS participle_share,
        avg((source_index = 0 AND source_length > 1)::INTEGER) AS initial_share,
        avg(regexp_matches(part, '^\p{Lu}')::INTEGER) FILTER (word_index > 1 AND part_count = 1) AS capital_share,
        avg(ln(source_length)) AS mean_length, avg(link_round) AS mean_round
    FROM term_uses JOIN target_tokens USING (unit_id, stem_id) JOIN source_terms USING (source_id, term_id)
    SEMI JOIN candidates USING (lang, term_id)
    GROUP BY ALL
),
by_unit AS (
    SELECT unit_id, count(*) AS term_count, count_if(NOT has_usual) AS deviation_count
    FROM term_uses SEMI JOIN candidates USING (unit_id) GROUP BY ALL
),
unlinked AS (
    SELECT unit_id, count_if(NOT is_function_word AND term_id IS NULL) AS unlinked_count
    FROM target_tokens LEFT JOIN word_links USING (unit_id, stem_id) SEMI JOIN candidates USING (unit_id)
    GROUP BY ALL
),
-- How the usual word is written where it is linked, and whether that is in the same kind of position as here.
usual_uses AS MATERIALIZED (
    SELECT term_id, usual_stem_id, count(*) AS usual_link_count, count_if(link_round = 1) AS first_round_count,
        list(DISTINCT right(lower(part), 2)) AS endings, min(source_length) AS shortest_source,
        list(DISTINCT (source_word, is_noun, source_index = 0)::VARCHAR) AS roles
    FROM term_uses JOIN target_tokens USING (unit_id, stem_id) JOIN source_terms USING (source_id, term_id)
    WHERE stem_id = usual_stem_id
    GROUP BY ALL
)
SELECT
    own.lang, unit_index, message_id, source.term, source_term, stem, word, word_index, usual_word, usual_count,
        use_count,
    {
        intercept: 1,
        usual_share: usual_count / use_count,
        usual_frequency: ln(usual_source_count),
        usual_exclusivity: exclusivity,
        word_links: ln(link_count),
        word_exclusivity: link_count / stem_frequency,
        word_frequency: ln(stem_frequency),
        translates_other_term: (main.main_term_id <> own.term_id AND main.main_link_count > 1)::INTEGER,
        other_term_in_source: ((own.source_id, main.main_term_id) IN (SELECT (source_id, term_id) FROM source_terms)
            AND main.main_term_id <> own.term_id)::INTEGER,
        late_link: link_round - 1,
        position_distance: abs(source_position - target_position),
        source_length: ln(source_length),
        length_difference: abs(ln((word_count + 1) / (source_length + 1))),
        other_deviations: ln(deviation_count),
        deviating_share: deviation_count / (term_count + 1),
        unlinked_words: ln(1 + unlinked_count),
        is_noun: is_noun::INTEGER,
        noun_share: noun_share,
        is_participle: regexp_matches(source.source_word, '(ed|ing)$')::INTEGER,
        form_support: (form.context_usual_count + 0.5) / (form.context_count + 0.5),
        phrase_support: least(
            if(source.previous_term IS NULL, 0.75, (before.context_usual_count + 0.75) / before.context_count),
            if(source.next_term IS NULL, 0.75, (after.context_usual_count + 0.75) / after.context_count), 1
        ),
        same_source_has_usual: (same_source.term_id IS NOT NULL)::INTEGER,
        is_lone_term: (source_length = 1)::INTEGER,
        main_term_share: link_count / main.main_link_count,
        usual_is_short: (strlen(usual_word) <= 4)::INTEGER,
        shares_root: (length(stem) > 4 AND length(usual_stem) > 4
            AND (contains(stem, usual_stem[2:5]) OR contains(usual_stem, stem[2:5])))::INTEGER,
        usual_link_share: usual_link_count / use_count,
        usual_first_round: first_round_count / usual_link_count,
        usual_shortest_source: ln(shortest_source),
        usual_is_of_term: (usual_main.main_term_id = own.term_id)::INTEGER,
        same_ending: list_contains(endings, right(lower(part), 2))::INTEGER,
        same_role: list_contains(roles, (source.source_word, is_noun, source_index = 0)::VARCHAR)::INTEGER,
        term_frequency: ln(term_frequency),
        term_prominence: prominence,
        term_is_message: is_whole_message::INTEGER,
        term_length: ln(length(term)),
        is_single_link: (link_count = 1)::INTEGER,
        is_other_script: (NOT regexp_matches(usual_word, '\p{Latin}'))::INTEGER,
        other_script_than_usual: (regexp_matches(usual_word, '\p{Latin}') <> regexp_matches(part, '\p{Latin}'))::INTEGER,
        is_single_character: (length(part) = 1)::INTEGER,
        noun_split: abs(mine.stem_noun_share - usual.stem_noun_share) * (1 - 1 / (link_count + 1)),
        participle_split: abs(mine.participle_share - usual.participle_share),
        initial_split: abs(mine.initial_share - usual.initial_share),
        case_split: coalesce(abs(mine.capital_share - usual.capital_share), 0),
        word_sources: ln(mine.stem_source_count),
        usual_link_round: usual.mean_round - 1,
        usual_source_length: usual.mean_length,
        word_share: link_count / use_count,
        lone_link_exclusivity: if(link_count = 1, 1 / stem_frequency, 0),
        is_compound_part: (part_count > 1)::INTEGER,
        is_short_word: (strlen(part) <= 4)::INTEGER,
        is_source_word: (jaro_winkler_similarity(stem, term) > 0.85)::INTEGER,
        usual_is_source_word: (jaro_winkler_similarity(usual_stem, term) > 0.85)::INTEGER,
        is_misspelling: (length(usual_stem) >= 5 AND right(stem, 1) = right(usual_stem, 1)
            AND damerau_levenshtein(stem, usual_stem) <= 1 + (strlen(usual_stem) > length(usual_stem))::INTEGER)::INTEGER,
        spelling_similarity: greatest(0, jaro_similarity(stem, usual_stem) - 0.6) / 0.4
    } AS features
FROM candidates AS own
JOIN source_terms AS source USING (source_id, term_id)
JOIN target_tokens USING (unit_id, stem_id)
JOIN main_terms AS main USING (stem_id)
JOIN main_terms AS usual_main ON usual_main.stem_id = own.usual_stem_id
JOIN usual_uses USING (term_id, usual_stem_id)
JOIN by_stem AS mine USING (term_id, stem_id)
JOIN by_stem AS usual ON usual.term_id = own.term_id AND usual.stem_id = own.usual_stem_id
JOIN by_unit USING (unit_id)
JOIN unlinked USING (unit_id)
JOIN (SELECT * EXCLUDE (term, is_content) FROM locale_terms) USING (lang, term_id)
LEFT JOIN (SELECT DISTINCT lang, source_id, term_id FROM term_uses WHERE has_usual) AS same_source
    USING (lang, source_id, term_id)
JOIN by_context AS form ON form.lang = own.lang AND form.term_id = own.term_id
    AND form.source_word = source.source_word AND form.kind = 3
LEFT JOIN by_context AS before ON before.lang = own.lang AND before.term_id = own.term_id
    AND before.previous_term = source.previous_term AND before.kind = 5
LEFT JOIN by_context AS after ON after.lang = own.lang AND after.term_id = own.term_id
    AND after.next_term = source.next_term AND after.kind = 6;
