"""What a search engine's analyzer makes of a phrase, and whether that is still the phrase."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

from paranorm.errors import MissingExtraError
from paranorm.export.selection import UNDETERMINED
from paranorm.files import bundled
from paranorm.store.database import Connection
from paranorm.store.relations import Builder
from paranorm.text.boundaries import UNSPACED, is_clitic, is_word_character
from paranorm.text.case import fold, plain
from paranorm.text.languages import base_language, segmenter
from paranorm.text.profiles import entries, profile

# Lucene's standard tokenizer keeps these in a word: don't, e.g, 1,000, a_b.
_KEPT_INSIDE_A_WORD = re.compile(r"(?<=[^\W\d_])['.](?=[^\W\d_])|(?<=\d)[.,](?=\d)|(?<=[^\W_])_(?=[^\W_])")
_GAP = re.compile(r"\s+|(?<=\w)-(?=\w)")
_LONGEST_TOKEN = 255
# Kuromoji's default mode may give a longer word both whole and in parts, for which the engine rejects the file.
_KUROMOJI_MAY_DIVIDE = re.compile(r"[\u3400-\u9fff]{3,}|.{8,}")
_KUROMOJI_STOP_TAGS = ("助詞", "助動詞", "接続詞", "記号", "フィラー", "その他")
_BASE_FORM = 6


class Analysis:
    """A standard analyzer drops punctuation and capitals; an `exact` one only splits at spaces."""

    def __init__(self, connection: Connection, lang: str, mined: Iterable[str], *, exact: bool) -> None:
        """The corpus is asked about the capitals of the `mined` phrases. A person's own match in any case."""
        self._exact = exact
        self._is_japanese = base_language(lang) == "ja"
        self._segment = _kuromoji_words if self._is_japanese else segmenter(lang)
        self._profile = profile("en" if lang == UNDETERMINED else lang)
        self._stop_words = self._profile.function_words | _engine_stop_words(base_language(lang))
        self._telling_capitals = set()
        if words := set() if exact else {word for phrase in mined for word in self._capitalized_words(phrase)}:
            spellings = [{"word": word, "folded": fold(word)} for word in words]
            Builder(connection, {"lang": lang, "words": spellings}).build("telling_capitals")
            self._telling_capitals = {word for (word,) in connection.table("telling_capitals").fetchall()}

    def words(self, phrase: str) -> tuple[str, ...]:
        """Phrases with the same words are the same to the engine."""
        if self._exact:
            return tuple(phrase.split(" "))
        return tuple(self._segment(phrase.lower()) if self._segment else _GAP.split(phrase.lower()))

    def is_stop_word(self, phrase: str) -> bool:
        if self._is_japanese and len(nodes := _ipadic_tagger()(phrase)) == 1:
            features = nodes[0].feature
            if features[0] in _KUROMOJI_STOP_TAGS or features[_BASE_FORM] in self._stop_words:
                return True
        return fold(phrase) in self._stop_words

    def obstacle(self, phrase: str) -> str | None:
        """Why `phrase` can stand on neither side of a mapping."""
        if not any(map(_is_letter_or_digit, phrase)):
            return "nothing but symbols"
        if is_clitic(phrase):
            return "a clitic, such as n't, without its word"
        if len(phrase) > _LONGEST_TOKEN:
            return f"over {_LONGEST_TOKEN} characters"
        return None if self._exact else self._loss(phrase)

    def _loss(self, phrase: str) -> str | None:
        if not self._segment and UNSPACED.search(phrase):
            return "Japanese or Chinese text, where --lang names neither"
        words = self.words(plain(phrase))
        if not all(map(_is_token, words)):
            return "a sign that the analyzer drops"
        if self._is_japanese and any(map(_KUROMOJI_MAY_DIVIDE.fullmatch, words)):
            return "a long word, which kuromoji gives both whole and in parts"
        for word in self._capitalized_words(phrase):
            # Sign In is the title case of sign in, but US is not us.
            if word in self._telling_capitals or (self.is_stop_word(word) and (word.isupper() or word == phrase)):
                return "a capital that the analyzer drops"
        return None

    def _capitalized_words(self, phrase: str) -> list[str]:
        if phrase == phrase.lower():
            return []
        words = ("".join(run) for _, run in groupby(phrase, is_word_character))
        return [word for word in words if word != word.lower() and word not in self._profile.always_capitalized]


def _engine_stop_words(lang: str) -> set[str]:
    text = (bundled("db") / "stop-words.txt").read_text(encoding="utf-8")
    return {word for _, code, words in entries(text) if code == lang for word in words.split()}


def _is_token(word: str) -> bool:
    inside = _KEPT_INSIDE_A_WORD.sub("", word)
    return _is_letter_or_digit(inside[:1]) and all(
        _is_letter_or_digit(character) or unicodedata.category(character)[0] == "M" for character in inside
    )


def _is_letter_or_digit(character: str) -> bool:
    """Unlike str.isalnum, Lucene does not take ½ or ² for a number."""
    return character.isalpha() or character.isdecimal()


def _kuromoji_words(text: str) -> list[str]:
    """Kuromoji cuts as MeCab does with IPADIC, which is not as the filter does with UniDic."""
    return list(_ipadic_tagger().parse(text).split())


@cache
def _ipadic_tagger() -> Any:
    try:
        import fugashi
        import ipadic
    except ImportError as error:
        raise MissingExtraError("ja", "Japanese") from error
    return fugashi.GenericTagger(f"-Owakati {ipadic.MECAB_ARGS}")
