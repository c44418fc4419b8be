-- One row is a wording of a plausible pair. `words` is a spelling that occurs in the corpus as a whole, and
-- `mid_sentence_spelling` is the same without positional capitals. A frequent wording is sampled.
CREATE TEMP TABLE spelled_wordings AS
WITH requested AS MATERIALIZED (
    FROM wordings WHERE wording_id IN (SELECT unnest([wording_id, other_id]) FROM scored_variants)
),
sampled AS MATERIALIZED (
    SELECT usual_spelling, sentence_id, start_index FROM occurrences JOIN requested USING (wording_id)
    WHERE uses < 1000 OR sentence_hash % uses < 100
)
SELECT wording_id, wording, uses, content, letters, spelling AS words, mid_sentence_spelling
FROM requested JOIN attested_spellings_of('sampled') USING (usual_spelling);
