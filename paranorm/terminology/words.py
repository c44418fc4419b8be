"""Split source texts into terms, and the words of a translation into stems, without a dictionary."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

import Stemmer  # type: ignore[import-not-found]

from paranorm.text.case import fold
from paranorm.text.languages import base_language, tagger
from paranorm.text.markup import strip_markup
from paranorm.text.messages import STAND_IN, as_prose
from paranorm.text.profiles import profile

# What is neither prose nor a placeholder: addresses, file names, paths, options and identifiers.
_NOT_WORDS = re.compile(r"(?<![\w.:/@-])[\w.:/@-]*?(?:://|[a-z0-9][._@][a-z]{2}|(?<!\w)--[a-z])[!-~]*|`[^`]*`")
_HAS_NON_WORD = re.compile(r"://|[a-z0-9][._@][a-z]{2}|--|`")
_SOURCE_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|\S")
_WORD = re.compile(r"[^\W_]+")
_HAN = re.compile(r"[\u3400-\u9fff]+")
_KATAKANA = re.compile(r"[\u30a0-\u30ff]+")
PARTICLES = frozenset(("in", "out", "up", "off", "down", "back"))
_COMPOUNDING_LANGUAGES = frozenset(("af", "da", "de", "et", "fi", "fy", "hu", "is", "nb", "nl", "nn", "no", "sv"))
_MIN_COMPOUND_PART = 4
_FALLBACK_STEM_LENGTH = 6


class SourceToken(NamedTuple):
    term: str
    word: str
    is_content: bool
    is_noun: bool


def get_displayed_text(message: str) -> str:
    """Return the words that a user reads: no markup, accelerator or address, and one symbol for each placeholder."""
    text = as_prose(strip_markup(message), STAND_IN)
    return _NOT_WORDS.sub(STAND_IN, text) if _HAS_NON_WORD.search(text) else text


@cache
def get_stemmer(lang: str) -> Callable[[str], str]:
    """Return Snowball's stemmer for a lower-case word, or else a function that takes its first letters."""
    base = base_language(lang)
    try:
        return cache(Stemmer.Stemmer({"nb": "no", "nn": "no", "nl": "dutch_porter"}.get(base, base)).stemWord)
    except KeyError:
        length = {"ko": 2, "ja": None, "zh": None}.get(base, _FALLBACK_STEM_LENGTH)
        return lambda word: word[:length]


def get_term(word: str, lang: str) -> str:
    """Return what the inflected forms of a lower-case source word share. Derived words differ: follow, follower."""
    stem = get_stemmer(lang)(word)
    if base_language(lang) != "en":
        return stem
    singular = (
        re.sub(r"(?<=[^aeiou])ies$", "y", word) if word.endswith("ies") else re.sub(r"(?<=\w\w[^sui])s$", "", word)
    )
    is_inflected = word.endswith(("ed", "ing")) or (word.endswith("es") and len(word) - len(stem) <= 2)
    if is_inflected or len(singular) - len(stem) <= (singular.endswith("e")):
        return stem
    return stem if singular.endswith(("ate", "ize", "ise")) else singular


def tokenize_sources(texts: Iterable[str], lang: str) -> Iterator[list[SourceToken]]:
    """A verb and its particle are one token: sign in."""
    function_words, tag = profile(lang).function_words, tagger(lang) if base_language(lang) == "en" else None
    for text in texts:
        words = _SOURCE_TOKEN.findall(fold(text))
        tags = tag([words])[0] if tag and words else [""] * len(words)
        tokens: list[SourceToken] = []
        for index, word in enumerate(words):
            if not word[0].isalpha():
                continue
            is_particle = word in PARTICLES and (
                word != "in" or not words[index + 1 :] or (tokens[-1:] and tokens[-1].term in ("log", "sign"))
            )
            if tag and is_particle and tokens and tokens[-1].is_content and words[index - 1] == tokens[-1].word:
                tokens[-1] = SourceToken(f"{tokens[-1].term} {word}", f"{tokens[-1].word} {word}", True, False)
                continue
            word = word.removesuffix("'s")
            is_content = word not in function_words and "'" not in word and len(word) > 1
            tokens.append(SourceToken(get_term(word, lang), word, is_content, tags[index] in ("NOUN", "PROPN")))
        yield tokens


class WordSplitter:
    """Splits the compounds and the unspaced text of one locale into parts that its own `word_counts` attest."""

    def __init__(self, lang: str, word_counts: Mapping[str, int]) -> None:
        self.stem = get_stemmer(lang)
        self._has_compounds = base_language(lang) in _COMPOUNDING_LANGUAGES
        self._stem_counts: Counter[str] = Counter()
        self._bigram_counts: Counter[str] = Counter()
        for word, count in word_counts.items():
            self._stem_counts[self.stem(fold(word))] += count
            if _HAN.fullmatch(word):
                # Only the edges of a run are certain to be word boundaries.
                for index in range(len(word) - 1):
                    self._bigram_counts[word[index : index + 2]] += count * (
                        1 + (index == 0) + (index == len(word) - 2)
                    )

    def split_word(self, word: str) -> list[str]:
        if _HAN.fullmatch(word):
            return self._split_han(word)
        if _KATAKANA.fullmatch(word):
            return self._split_compound(word, 3)
        return self._split_compound(word, _MIN_COMPOUND_PART) if self._has_compounds else [word]

    def _split_compound(self, word: str, min_length: int) -> list[str]:
        """Split at the most frequent last part, if the rest is a word too or is long enough to be one."""
        candidates = []
        for index in range(min_length, len(word) - min_length + 1):
            head_count = self._stem_counts[self.stem(fold(word[index:]))]
            modifier = fold(word[:index])
            modifier_count = max(self._stem_counts[self.stem(each)] for each in (modifier, modifier.removesuffix("s")))
            if head_count and (modifier_count or (head_count > 2 and len(word) - index > min_length)):
                candidates.append((head_count * (modifier_count + 0.1), index))
        if not candidates:
            return [word]
        index = max(candidates)[1]
        return [*self._split_compound(word[:index], min_length), word[index:]]

    def _split_han(self, run: str) -> list[str]:
        """Most words have two characters: choose the pairs with the greatest sum of log counts."""
        best: list[tuple[float, list[str]]] = [(0, []), (0, [run[0]])]
        for end in range(2, len(run) + 1):
            pair = run[end - 2 : end]
            paired = best[end - 2][0] + math.log1p(self._bigram_counts[pair]), [*best[end - 2][1], pair]
            best.append(max(paired, (best[end - 1][0], [*best[end - 1][1], run[end - 1]])))
        return best[-1][1]


def find_phrase(text: str, phrase: str, lang: str) -> str | None:
    """Return the first word of `text` that is a form of `phrase` or holds it, if `text` has each word of `phrase`."""
    if profile(lang).unspaced:
        return phrase if fold(phrase) in fold(text) else None
    stem = get_stemmer(lang)
    words = {word: stem(fold(word)) for word in _WORD.findall(text)}
    matches = []
    for part in _WORD.findall(fold(phrase)):
        expected = stem(part)
        is_long = len(expected) >= _MIN_COMPOUND_PART
        matches.append(
            next(
                (
                    word
                    for word, own in words.items()
                    if own == expected
                    or (is_long and expected in own)
                    # A vowel may come between the last two consonants: заметка, заметок.
                    or (is_long and own[:-2] + own[-1:] == expected)
                    or (len(part) >= _MIN_COMPOUND_PART and part in fold(word))
                ),
                None,
            )
        )
    return matches[0] if matches and all(matches) else None
