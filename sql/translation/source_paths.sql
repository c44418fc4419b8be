-- One row is a path s' - s - t: a source phrase, a paraphrase of it in the table, and that one's translation.
-- forward_para is Para(s' => s), and backward_para is Para(s => s').
-- Parameters: restricted, source_lang
CREATE TEMP VIEW source_paths AS
SELECT
    likely_pairs.* REPLACE (phrase AS source),
    'source' AS side,
    collection,
    para AS forward_para,
    reverse_para AS backward_para
FROM chosen_paraphrases JOIN likely_pairs ON source = paraphrase
WHERE lang = getvariable('source_lang') AND (NOT getvariable('restricted')
    OR phrase IN (SELECT phrase FROM text_phrases));
