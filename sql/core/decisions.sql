-- One row is a person's decision about a language's rules. Decisions are applied again after each mining.
-- @decision_id Its number, for paranorm undo. Of two decisions that conflict, the later wins.
-- @action block, prefer, add or report for rules; term, allow or forbid for the glossary.
-- @minor The wording not to replace, or a rule_id (block); the wording to replace (add, prefer, report); the source term (term, allow, forbid). NULL is any.
-- @major The wording not to write (block); the standard wording (add, prefer, report); the translation (term, allow, forbid). NULL is any.
-- @decided_at When it was recorded, in UTC.
CREATE TABLE decisions (
    decision_id INTEGER NOT NULL,
    lang VARCHAR NOT NULL,
    action VARCHAR NOT NULL,
    minor VARCHAR,
    major VARCHAR,
    decided_at TIMESTAMP NOT NULL
);
