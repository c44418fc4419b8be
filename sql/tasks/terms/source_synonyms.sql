-- One row is a noun of the source locale, and a commoner one to which nearly all reference locales give the same
-- translation. Two adjacent nouns are parts of a phrase, or are contrasted.
CREATE TEMP TABLE source_synonyms AS
WITH nouns AS MATERIALIZED (
    SELECT term, min((length(source_term), source_term))[2] AS word, max(term_frequency) AS frequency,
        count(*) AS locale_count,
        list_distinct(flatten(list(adjacent_nouns))) AS neighbours
    FROM reference_terms GROUP BY ALL HAVING avg(noun_share) > 0.7 AND frequency > 1
),
translated AS MATERIALIZED (SELECT lang, term, usual_stem, frequency FROM reference_terms JOIN nouns USING (term)),
shared AS (
    SELECT own.term, other.term AS usual_term, count(*) AS shared_count
    FROM translated AS own JOIN translated AS other USING (lang, usual_stem)
    WHERE own.frequency < other.frequency AND NOT are_forms(own.term, other.term)
    GROUP BY ALL
)
SELECT own.term, usual.word AS standard, shared_count, own.locale_count,
    round(shared_count / (own.locale_count + 1), 2) AS confidence
FROM shared
JOIN nouns AS own USING (term)
JOIN nouns AS usual ON usual.term = usual_term
WHERE shared_count >= greatest(4, 0.75 * own.locale_count) AND NOT list_contains(own.neighbours, usual_term);
