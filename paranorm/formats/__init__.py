"""One module a format and one registry: translation units, prose spans and byte-exact edits."""
