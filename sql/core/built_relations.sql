-- One row is a relation that paranorm made. It changes and drops no others.
-- @name Its name.
-- @kind TABLE, VIEW or MACRO.
-- @definition Hash of its SQL and of all that it reads; empty where an earlier format kept none.
CREATE TABLE built_relations (name VARCHAR NOT NULL, kind VARCHAR NOT NULL, definition VARCHAR NOT NULL);
