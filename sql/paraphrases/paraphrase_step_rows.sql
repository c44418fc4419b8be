-- One row is a step and its size, as paraphrase_steps stores it.
-- Parameters: lang
CREATE TEMP VIEW paraphrase_step_rows AS
SELECT getvariable('lang') AS lang, *
FROM (VALUES
    (1, 'pairs that share a translation', (SELECT 2 * count(*) FROM pivoted_pairs)),
    (2, 'with enough PivProb', (SELECT count(*) FROM probable_pairs)),
    (3, 'with enough support', (SELECT count(*) FROM supported_pairs)),
    (4, 'differing in more than function words', (SELECT count(*) FROM content_pairs)),
    (5, 'not outdone by a sub-phrase', (SELECT count(*) FROM whole_pairs)),
    (6, 'keeping names and numbers', (SELECT count(*) FROM name_keeping_pairs)),
    (7, 'differing in no inflection', (SELECT count(*) FROM uninflected_pairs)),
    (8, 'with enough CosSim', (SELECT count(*) FROM similar_pairs)),
    (9, 'seed', (SELECT count(*) FROM seed_pairs)),
    (10, 'patterns', (SELECT count(*) FROM harvest_patterns)),
    (11, 'filled patterns', (SELECT 2 * count(*) FROM filled_pairs)),
    (12, 'harvested', (SELECT count(*) FROM harvested_pairs)),
    (13, 'out-of-table', (SELECT count(*) FROM paraphrases WHERE lang = getvariable('lang') AND out_of_table))
) AS steps (step_no, step, size);
