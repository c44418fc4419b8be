-- One row is something that has a label, or is to get one. A context that a task does not have is NULL.
CREATE TEMP TABLE labelled_items (item_id INTEGER, minor VARCHAR, major VARCHAR, left_context VARCHAR, right_context VARCHAR);
