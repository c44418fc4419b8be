-- One row is a rule of the chosen method, from paper_rules or adaptive_rules. `evidence_variant` is the wording against
-- which the minor one stands in the evidence.
CREATE TEMP TABLE method_rules (
    left_context VARCHAR, minor VARCHAR, major VARCHAR, right_context VARCHAR, avoid_left VARCHAR[],
        avoid_right VARCHAR[],
    support BIGINT, minor_frequency BIGINT, major_frequency BIGINT, confidence DOUBLE, evidence_variant VARCHAR,
    phrase_pivots VARCHAR[], phrase_translations VARCHAR[]
);
