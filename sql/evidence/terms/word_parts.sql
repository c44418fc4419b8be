-- One row is a part of a written word: the word itself, a part of a compound, or a word within a run of unspaced text.
CREATE TEMP TABLE word_parts (
    lang VARCHAR, word VARCHAR, part_index INTEGER, part_count INTEGER, part VARCHAR, stem VARCHAR, is_listed BOOLEAN
);
