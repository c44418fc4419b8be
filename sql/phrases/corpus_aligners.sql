-- One row is a corpus that has both languages, and the aligners that it has links from.
-- Parameters: source_lang, target_lang
CREATE TEMP VIEW corpus_aligners AS
WITH used AS (
    SELECT corpus_id, list(DISTINCT aligner ORDER BY aligner) AS aligners
    FROM alignments
    WHERE source_lang = getvariable('source_lang') AND target_lang = getvariable('target_lang')
    GROUP BY corpus_id
)
SELECT corpus_id, name, coalesce(aligners, []) AS aligners
FROM pair_corpora
LEFT JOIN used USING (corpus_id);
