-- One row is a source phrase that translating the given text can use: one of its own, or a paraphrase of one.
-- Parameters: source_lang
CREATE TEMP VIEW needed_sources AS
SELECT phrase FROM text_phrases
UNION
SELECT paraphrase FROM chosen_paraphrases SEMI JOIN text_phrases USING (phrase) WHERE lang = getvariable('source_lang');
