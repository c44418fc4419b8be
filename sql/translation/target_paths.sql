-- One row is a path s - t - t': a source phrase, its translation, and a paraphrase of that.
-- forward_para is Para(t => t'), and backward_para is Para(t' => t).
-- Parameters: restricted, target_lang
CREATE TEMP VIEW target_paths AS
SELECT
    likely_pairs.* REPLACE (paraphrase AS target),
    'target' AS side,
    collection,
    para AS forward_para,
    reverse_para AS backward_para
FROM likely_pairs JOIN chosen_paraphrases ON target = phrase
WHERE lang = getvariable('target_lang') AND (NOT getvariable('restricted')
    OR source IN (SELECT phrase FROM text_phrases));
