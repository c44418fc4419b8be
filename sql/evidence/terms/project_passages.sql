-- One row is a text of a project whose own wording is checked: a message in any locale, or a piece of a document's prose.
CREATE TEMP TABLE project_passages (lang VARCHAR, passage_index INTEGER, text VARCHAR);
