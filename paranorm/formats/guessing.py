"""Guess the language of texts that neither their file nor its path labels."""

import re
from collections.abc import Iterable

from paranorm.text.profiles import profile, profiles

_MIN_FUNCTION_WORD_SHARE = 0.1
_MIN_FUNCTION_WORD_COUNT = 3
_SAMPLE_LENGTH = 100_000
# In order: Japanese text has Han characters too. Each has the share of all letters that identifies its language.
_SCRIPTS = (("ja", "[ぁ-ヿ]", 0.1), ("ko", "[가-힣]", 0.3), ("zh", "[一-鿿]", 0.3))


def guess_language(texts: Iterable[str]) -> str | None:
    """Return the language whose script is that of `texts`, or whose function words are frequent in them."""
    words = _list_words(texts)
    letters = "".join(words)
    for lang, pattern, min_share in _SCRIPTS:
        if len(re.findall(pattern, letters)) > min_share * len(letters):
            return lang
    counts = {lang: sum(map(each.function_words.__contains__, words)) for lang, each in profiles().items()}
    lang = max(counts, key=lambda lang: (counts[lang], lang == "en"))
    return lang if counts[lang] >= max(_MIN_FUNCTION_WORD_COUNT, _MIN_FUNCTION_WORD_SHARE * len(words)) else None


def has_function_words(texts: Iterable[str], lang: str) -> bool:
    """Words of one or two letters do not count, since many languages share them."""
    return any(len(word) > 2 and word in profile(lang).function_words for word in _list_words(texts))


def is_latin_script(texts: Iterable[str]) -> bool:
    letters = "".join(_list_words(texts))
    return 2 * len(re.findall("[a-zà-ɏ]", letters)) >= len(letters)


def _list_words(texts: Iterable[str]) -> list[str]:
    return re.findall(r"[^\W\d_]+", " ".join(texts)[:_SAMPLE_LENGTH].lower())
