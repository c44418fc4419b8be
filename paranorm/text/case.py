"""Letter case. All folding happens here, since Python and DuckDB fold differently."""

import re
from collections.abc import Collection, Mapping

from paranorm.text.boundaries import HEAD

_AFTER_HEAD = re.compile(f"{HEAD} ([^ ]+)")


def plain(text: str) -> str:
    """Level typographic variants of the apostrophe and the space, keeping the length."""
    return text.replace("’", "'").replace("\xa0", " ")


def fold(text: str) -> str:
    """Lower-case `text`, keeping its length so that offsets carry over."""
    return plain(text).replace("İ", "i").lower().replace("ς", "σ")


def capitalize(text: str) -> str:
    """Give `text` an initial capital, unless its first word has its own idea: iPhone."""
    if text.partition(" ")[0][1:2].isupper():
        return text
    return text[:1].title() + text[1:]


def title_case(text: str, small_words: Collection[str]) -> str:
    """Capitalize the first word, and the others unless they are small."""
    first, *others = text.split(" ")
    return " ".join([capitalize(first), *(word if word in small_words else capitalize(word) for word in others)])


class Truecaser(dict[str, str]):
    """Maps the first word of a sentence to the way it is spelled elsewhere in one: Can -> can, Tom -> Tom."""

    def __init__(self, mid_sentence_counts: Mapping[str, int]) -> None:
        self._counts = mid_sentence_counts

    def __missing__(self, word: str) -> str:
        lowered = word[:1].lower() + word[1:]
        keep = (
            len(lowered) != len(word) or word[1:2].isupper() or self._counts.get(word, 0) > self._counts.get(lowered, 0)
        )
        self[word] = word if keep else lowered
        return self[word]

    def respell(self, marked_words: str) -> str:
        """Respell the word after each head mark."""
        parts = _AFTER_HEAD.split(marked_words)
        parts[1::2] = [f"{HEAD} {self[word]}" for word in parts[1::2]]
        return "".join(parts)
