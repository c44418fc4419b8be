-- One row is a changed sentence, drawn at random for a person to label. The same seed draws the same sentences.
-- The last two columns let the labelled file alone give the applied ratio.
-- Parameters: sample_size, seed
CREATE TEMP TABLE label_sample AS
SELECT
    NULL::VARCHAR AS label,
    sentence AS original,
    normalized,
    sentences AS total_sentences,
    changed_sentences
FROM held_out_sentences CROSS JOIN held_out_scores
WHERE is_changed
QUALIFY row_number() OVER (ORDER BY md5(getvariable('seed') || ' ' || sentence)) <= getvariable('sample_size');
