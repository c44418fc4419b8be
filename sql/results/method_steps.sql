-- One row is a step of the chosen method, from paper_steps or adaptive_steps.
CREATE TEMP TABLE method_steps (step_no INTEGER, step VARCHAR, size BIGINT, advice VARCHAR);
