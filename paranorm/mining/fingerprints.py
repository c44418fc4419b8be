"""Hashes of what a mining run depends on, besides the corpora."""

from collections.abc import Mapping
from pathlib import Path

from paranorm.files import bundled
from paranorm.store.definitions import definition, digest
from paranorm.store.rows import Connection, scalar
from paranorm.text.languages import base_language

_PACKAGE = Path(__file__).parent.parent
_MATCHING_SETTINGS = ("pivots", "tagged", "min_words", "max_variants", "max_group_size", "tokenizer")


def tokenizer_fingerprint(lang: str) -> str:
    """Of the code, profile and lexicon that make and tag the language's words."""
    files = [*sorted(_PACKAGE.glob("text/*.py")), *sorted(bundled("db").glob(f"*/{base_language(lang)}.txt"))]
    return digest(file.read_text(encoding="utf-8") for file in files)


def matching_fingerprint(connection: Connection, settings: Mapping[str, object]) -> str:
    """While this stays the same, so do the groups and their DP-matching. `sentences` must be built."""
    # The words themselves show a new segmenter or dictionary, which no file of ours would.
    words = scalar(connection, "SELECT sum(hash(text, words)) FROM sentences")
    code = [(_PACKAGE / f"mining/{name}.py").read_text(encoding="utf-8") for name in ("dp_matching", "tagging")]
    return digest([definition("ss_pairs").fingerprint, words, *code, *(settings[name] for name in _MATCHING_SETTINGS)])
