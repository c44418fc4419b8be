"""Read text that is already tokenized or tagged."""

import re
from collections.abc import Collection

import pyarrow

from paranorm.corpus.reading import Batch, Options
from paranorm.errors import ParanormError
from paranorm.text.boundaries import join_words
from paranorm.text.codes import selected
from paranorm.text.english_tagger import PENN_TO_UNIVERSAL, universal_tags
from paranorm.text.profiles import profile

_TAGGED = re.compile(r"([^|]+)\|(?:.*\|)?([^/_|]+)|(.+)[/_|]([^/_|]+)")
# In the order for escaping; unescaping goes backward.
MOSES_ESCAPES = {
    "&amp;": "&",
    "&#124;": "|",
    "&lt;": "<",
    "&gt;": ">",
    "&apos;": "'",
    "&quot;": '"',
    "&#91;": "[",
    "&#93;": "]",
}
_MOSES_ESCAPE = re.compile("|".join(MOSES_ESCAPES))
_PENN_PUNCTUATION = dict.fromkeys(["-LRB-", "-RRB-", "HYPH", "NFP"], ".")


def with_given_words(batch: Batch, options: Options) -> Batch:
    tagged, tokenized = _chosen(options.tagged, batch), _chosen(options.tokenized, batch)
    result = dict(batch)
    for lang in {*tagged, *tokenized}:
        if "words" not in batch[lang].column_names:
            sentences = [text.split() for text in batch[lang]["text"].to_pylist()]
            parsed = [_split_tags(tokens, lang) if lang in tagged else (tokens, []) for tokens in sentences]
            words = [[_unescape(word) if "&" in word else word for word in sentence] for sentence, _ in parsed]
            columns = {
                "text": list(map(join_words, words)),
                "words": [" ".join(sentence) or None for sentence in words],
                "tags": [" ".join(tags) or None for _, tags in parsed],
            }
            result[lang] = pyarrow.table({name: pyarrow.array(values, "string") for name, values in columns.items()})
    return result


def _chosen(option: bool | Collection[str], batch: Batch) -> list[str]:
    return selected([] if option is True else list(option), batch) if option else []


def _unescape(word: str) -> str:
    return _MOSES_ESCAPE.sub(lambda escape: MOSES_ESCAPES[escape[0]], word)


def _split_tags(tokens: list[str], lang: str) -> tuple[list[str], list[str]]:
    words, tags = [], []
    for token in tokens:
        parts = _TAGGED.fullmatch(token)
        if not parts:
            raise ParanormError(
                f"the {lang} word {token[:40]!r} has no tag, as in word/TAG, word_TAG or word|TAG: "
                "name the tagged languages with --tagged-in"
            )
        words.append(parts[1] or parts[3])
        tags.append(parts[2] or parts[4])
    return words, _from_penn(words, tags) if profile(lang).given_tags == "penn" else tags


def _from_penn(words: list[str], tags: list[str]) -> list[str]:
    """Make Penn Treebank tags universal, and leave any others."""
    penn = [_PENN_PUNCTUATION.get(tag, tag) for tag in tags]
    universal = universal_tags([word.lower() for word in words], penn)
    return [new if old in PENN_TO_UNIVERSAL or old == "FW" else old for old, new in zip(penn, universal, strict=True)]
