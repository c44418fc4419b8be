"""Where words begin and end in spaced scripts, and how they are put together again.

The tokenizer and the filter both ask here, so they agree on what a word is. The clitics and elisions of every language
count in any text: texts quote other languages, and a phrase list need not name its own.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from paranorm.text.messages import PLACEHOLDER
from paranorm.text.profiles import in_any_language

HEAD, END = "<s>", "</s>"
APOSTROPHES = "'’"
# Chinese and Japanese letters, and full-width forms.
UNSPACED = re.compile("[\u3001-\u30ff\u31f0-\u31ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff]")

_CLITICS, _ELISIONS = in_any_language("clitics"), in_any_language("elisions")
_CLITIC = re.compile(rf"(?:{'|'.join(sorted(_CLITICS))})(?!\w)".replace("'", "['’]"), re.IGNORECASE)
_CLITIC_STARTS = frozenset(start for clitic in _CLITICS for start in (clitic[0], clitic[0].upper()))
_ELISION_ONSETS = in_any_language("elided before")
_LONGEST_ELISION = max(map(len, _ELISIONS))
_WORD_AND_APOSTROPHE = re.compile(r"(?<![\w'’])(\w+)['’]\Z")
_LONGEST_WORD = 40
_JOINERS = "-‐‑./" + APOSTROPHES
_NO_SPACE_BEFORE = frozenset(",.;:!?%)]}”»…")
_NO_SPACE_AFTER = frozenset("([{“„«¿¡$£#")


@lru_cache(maxsize=8192)
def is_word_character(character: str) -> bool:
    if "\udc80" <= character <= "\udcff":  # a byte that is not UTF-8 is most often a Latin-1 letter
        return chr(ord(character) - 0xDC00).isalpha()
    return character.isalnum() or character in "_\xad\u200c\u200d" or unicodedata.category(character)[0] == "M"


@lru_cache(maxsize=8192)
def is_unspaced(character: str) -> bool:
    return bool(UNSPACED.match(character))


def is_boundary(text: str, at: int) -> bool:
    """Whether text[at - 1] and text[at] belong to different words. Punctuation marks are words of their own."""
    if at <= 0 or at >= len(text):
        return True
    after_word, before_word = is_word_character(text[at - 1]), is_word_character(text[at])
    if after_word and before_word and is_unspaced(text[at - 1]) != is_unspaced(text[at]):
        return True
    if after_word and (before_word or _joins(text, at)):
        return bool(_CLITIC.match(text, at))
    if before_word and _joins(text, at - 1):
        return text[at].lower() in _ELISION_ONSETS and _follows_elision(text, at)
    return True


def split_chunk(chunk: str) -> list[str]:
    """Split a run of text without spaces: don't, -> do n't ,"""
    if chunk.isascii() and chunk.isalnum():
        return [chunk]
    cuts = [at for at in range(len(chunk) + 1) if is_boundary(chunk, at)]
    return [chunk[cuts[i] : cuts[i + 1]].replace("’", "'") for i in range(len(cuts) - 1)]


def word_before(text: str, at: int) -> str:
    """The word that ends at `at`, or one space earlier."""
    if text[at - 1 : at] == "\n":
        return ""
    chunks = text[at - _LONGEST_WORD if at > _LONGEST_WORD else 0 : at].rpartition("\n")[2].rsplit(None, 1)
    return _remembered_split(chunks[-1])[-1] if chunks else ""


def word_after(text: str, at: int) -> str:
    """The word that starts at `at`, or one space later."""
    if text[at : at + 1] != " " and (clitic := _CLITIC.match(text, at)):
        return clitic[0]
    chunks = text[at : at + _LONGEST_WORD].partition("\n")[0].split(None, 1)
    return _remembered_split(chunks[0])[0] if chunks else ""


_remembered_split = lru_cache(maxsize=1 << 15)(split_chunk)


def is_clitic(word: str) -> bool:
    return bool(_CLITIC.match(word))


def join_words(words: Iterable[str]) -> str:
    """Spell words, or longer pieces of text, as running text."""
    text = ""
    for word in words:
        text += " " + word if text and word and _space_between(text, word) else word
    return text


def _space_between(text: str, word: str) -> bool:
    last, first = text[-1], word[0]
    if last == '"':
        return text != '"' and text[-2] != " "
    if first == '"':
        return last in ",:" and '"' not in text
    return not (
        (first in _NO_SPACE_BEFORE and not PLACEHOLDER.match(word))
        or last in _NO_SPACE_AFTER
        or (first in _CLITIC_STARTS and is_clitic(word))
        or (last == "'" and _follows_elision(text, len(text)))
        or is_unspaced(last)
        or is_unspaced(first)
    )


def _joins(text: str, at: int) -> bool:
    """Whether text[at] is punctuation inside a word: e-mail, photo.jpg, and/or, o'clock, 1,000, 9:30."""
    if at <= 0 or at + 1 >= len(text):
        return False
    before, mark, after = text[at - 1], text[at], text[at + 1]
    if mark in _JOINERS:
        return is_word_character(before) and is_word_character(after)
    return mark in ",:" and before.isdigit() and after.isdigit()


def _follows_elision(text: str, at: int) -> bool:
    found = _WORD_AND_APOSTROPHE.search(text, max(0, at - _LONGEST_ELISION), at)
    return found is not None and f"{found[1].lower()}'" in _ELISIONS
