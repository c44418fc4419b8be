-- One row compares all the words on one side of a pair's minor wording with those beside its major wording.
-- @mismatch_uses Uses of the minor wording beside words where the major one should be seen, and is not. A use counts by
-- the chance that it would have been seen.
-- @singleton_neighbours Words seen just once beside the minor wording: the more there are, the likelier a new one is.
-- @shared_neighbours Words seen beside both.
-- @determiner_uses Uses of the minor wording beside a determiner.
-- @has_grammar_mismatch Whether the major wording should be seen beside some function word, and is not: more hard.
-- @unsupported_words Function words that a wildcard does not cover. One shows the part of speech and the construction,
-- so the major wording must be seen beside it. So must the minor wording if it is frequent, or if a veto could name
-- the word.
-- Parameters: coordinators, determiners, genitive_markers, lang
CREATE TABLE side_evidence AS
WITH counted AS (
    SELECT
        lang,
        pair_id,
        side,
        sum((minor_uses * (major_uses = 0)::INTEGER * (1 - exp(-usual_ratio * minor_uses)))::DECIMAL(18, 3))
            AS mismatch_uses,
        count(*) FILTER (minor_uses = 1) AS singleton_neighbours,
        count(*) FILTER (major_uses > 0) AS shared_neighbours,
        coalesce(sum(minor_uses) FILTER (word_kind = 'determiner'), 0)::BIGINT AS determiner_uses,
        bool_or(word_kind IS NOT NULL AND major_uses = 0 AND usual_ratio * minor_uses >= 3) AS has_grammar_mismatch,
        list(neighbour) FILTER (word_kind IS NOT NULL) AS beside_minor
    FROM neighbour_evidence
    JOIN (SELECT lang, pair_id, usual_ratio FROM pair_evidence) USING (lang, pair_id)
    WHERE lang = getvariable('lang')
    GROUP BY lang, pair_id, side
),
vetoable AS (
    SELECT pair_id, side, CASE side
        WHEN 'left' THEN ['<s>'] || if(drops_complementizer, getvariable('determiners')::VARCHAR[], [])
            || if(has_grammar_mismatch, getvariable('coordinators')::VARCHAR[], [])
        ELSE if(pos = 'NOUN', getvariable('genitive_markers')::VARCHAR[], [])
    END AS vetoable_words
    FROM counted JOIN directed_pairs USING (pair_id)
),
grammar_words AS MATERIALIZED (FROM function_words UNION SELECT unnest(['<s>', '</s>', ','])),
attested AS (
    SELECT phrase_id AS major_phrase_id, side, list(DISTINCT lower(neighbour)) AS beside_major
    FROM phrase_neighbours SEMI JOIN grammar_words ON word = lower(neighbour)
    GROUP BY ALL
)
SELECT
    counted.* EXCLUDE (beside_minor),
    CASE WHEN is_expansion OR is_respelling OR (drops_complementizer AND side = 'right') THEN [] ELSE [
        word FOR word IN all_words
        IF word <> if(side = 'left', '</s>', '<s>') AND (
            NOT list_contains(coalesce(beside_major, []), word)
            OR (NOT list_contains(coalesce(beside_minor, []), word) AND (minor_uses >= 300
                OR list_contains(vetoable_words, word)))
        )
    ] END AS unsupported_words
FROM counted
JOIN vetoable USING (pair_id, side)
JOIN directed_pairs USING (pair_id)
LEFT JOIN attested USING (major_phrase_id, side)
CROSS JOIN (SELECT list(word ORDER BY word) AS all_words FROM grammar_words);
