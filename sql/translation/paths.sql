-- One row is a path from a source phrase to a translation, from any of the chosen *_paths views. It also has the scores
-- of the entry that it goes through.
CREATE TEMP TABLE paths (source VARCHAR, target VARCHAR, side VARCHAR, collection VARCHAR, forward_para FLOAT, backward_para FLOAT);
