"""The loaded corpora as a translation memory, searched by matching keys."""
