-- One row is a fabricated entry of a system, from added_in_store or added_for_text. The baseline has none.
CREATE TEMP TABLE added_pairs (
    side VARCHAR,
    from_seed BOOLEAN,
    from_harvested BOOLEAN,
    from_variant BOOLEAN,
    from_compound BOOLEAN,
    from_edit BOOLEAN,
    is_reordered BOOLEAN,
    unseen_in_table BOOLEAN,
    unseen_in_corpus BOOLEAN,
    forward_score FLOAT,
    backward_score FLOAT
);
