-- One row is a paraphrase of the chosen collections, with Para(phrase => paraphrase) and Para(paraphrase => phrase).
-- Only seeds have a PivProb: in a union, the others keep their CosSim.
-- Parameters: collections, score
CREATE TEMP VIEW chosen_paraphrases AS
SELECT
    lang,
    phrase,
    paraphrase,
    collection,
    coalesce(if(getvariable('score') = 'pivprob', piv_prob, NULL), cos_sim) AS para,
    coalesce(if(getvariable('score') = 'pivprob', reverse_piv_prob, NULL), cos_sim) AS reverse_para
FROM paraphrases
WHERE (list_contains(getvariable('collections'), collection)
        OR (out_of_table AND list_contains(getvariable('collections'), 'out-of-table')))
    AND para > 0 AND reverse_para > 0;
