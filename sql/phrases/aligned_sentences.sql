-- One row is a sentence pair with the links of one chosen aligner. The weights of a sentence pair add up to 1.
-- Parameters: aligners, batch_characters, source_lang, target_lang
CREATE TEMP TABLE aligned_sentences AS
SELECT
    source,
    target,
    links,
    (1::BIGINT << (list_position(getvariable('aligners'), aligner) - 1)) AS aligner_bit,
    (1 / count(*) OVER (PARTITION BY corpus_id, row_no))::FLOAT AS weight,
    dense_rank() OVER (ORDER BY corpus_id, row_no)::INTEGER AS sentence_no,
    sum(strlen(source) + strlen(target)) OVER (ORDER BY corpus_id, row_no)::BIGINT
        // getvariable('batch_characters') AS batch_no
FROM alignments
JOIN sentence_word_pairs USING (corpus_id, row_no)
WHERE source_lang = getvariable('source_lang')
    AND target_lang = getvariable('target_lang')
    AND list_contains(getvariable('aligners'), aligner);
