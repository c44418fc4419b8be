"""Find where rules apply in a text, and rewrite it until it is stable."""
