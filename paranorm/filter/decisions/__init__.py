"""A person's decisions: their file, and what they do to rules."""
