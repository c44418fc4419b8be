-- One row is a variation as the chosen method sees it, from paper_variations or whole_variations.
CREATE TEMP TABLE method_evidence (
    group_id BIGINT, pivot_lang VARCHAR, left_context VARCHAR, variant VARCHAR, other_variant VARCHAR,
        right_context VARCHAR,
    tags VARCHAR, sentence VARCHAR, other_sentence VARCHAR, is_only_difference BOOLEAN
);
