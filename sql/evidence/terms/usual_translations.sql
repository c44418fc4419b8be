-- One row is a term in a locale: how many units have it, how many of those have its usual translation, and how that is
-- most often written. `exclusivity` is the share of that stem's occurrences that translate this term.
CREATE TEMP TABLE usual_translations AS
WITH counted AS (
    SELECT lang, term_id, usual_stem_id, count(*) AS use_count, count_if(has_usual) AS usual_count,
        count(DISTINCT source_id) FILTER (has_usual) AS usual_source_count
    FROM term_uses GROUP BY ALL
),
-- A short message with the base form of the term has the base form of its translation.
forms AS (
    SELECT
        term_id, stem_id, part, count_if(word_index > 1 AND part_count = 1) AS inner_count,
        sum(if(source_word = source_term, 10000, 100) * if(part_count > 1, 1, 100) // (word_count * word_count)) AS weight
    FROM term_uses JOIN target_tokens USING (unit_id, stem_id)
    JOIN (SELECT source_id, term_id, source_word FROM source_terms) USING (source_id, term_id)
    JOIN locale_terms USING (lang, term_id)
    WHERE stem_id = usual_stem_id
    GROUP BY ALL
),
-- A word by itself within a sentence shows its own case.
spellings AS (
    SELECT term_id, stem_id AS usual_stem_id, part AS usual_word
    FROM (SELECT *, sum(weight) OVER (PARTITION BY term_id, stem_id, lower(part)) AS form_weight FROM forms)
    QUALIFY row_number() OVER (PARTITION BY term_id, stem_id ORDER BY form_weight DESC, inner_count DESC, weight DESC,
        part) = 1
)
SELECT counted.*, usual_word, link_count / stem_frequency AS exclusivity
FROM counted
JOIN spellings USING (term_id, usual_stem_id)
JOIN term_translations AS own ON own.term_id = counted.term_id AND stem_id = counted.usual_stem_id;
