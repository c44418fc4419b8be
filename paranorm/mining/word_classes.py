"""Closed grammatical classes that a rule must preserve, since a pivot may not show them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.sources import read_rule_text
from paranorm.text.case import plain
from paranorm.text.profiles import entries, profile


@dataclass
class WordClasses:
    members: set[tuple[str, str]] = field(default_factory=set)
    capitalized_nouns: bool = False


def read_word_classes(lang: str, extra_files: Iterable[StrPath] = (), section: str = "classes") -> WordClasses:
    """The language's own classes, where it has any, and those of a user's files."""
    own = profile(lang)
    classes = WordClasses(capitalized_nouns=own.capitalized_nouns)
    texts = [(f"the profile of {lang}", own.section(section))]
    texts += [(str(path), read_rule_text(Path(path))) for path in extra_files]
    for source, text in texts:
        for number, name, words in entries(text):
            if name == "capitalized nouns" and not words:
                classes.capitalized_nouns = True
            elif not words:
                raise ParanormError(f"{source}, line {number}: expected a class, a colon and its words")
            for word in plain(words).replace(",", " ").split():
                classes.members.add((word, f"{name[5:]} {word.rstrip('?')}" if name.startswith("each ") else name))
    return classes
