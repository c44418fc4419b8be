"""The usual Penn Treebank tag of an English word, from db/lexicons/en.txt or else from its form."""

import re
from functools import cache, lru_cache

from paranorm.files import bundled
from paranorm.text.profiles import entries

_NOUN_OR_VERB = "NN|VB"
_SYMBOLS = frozenset("$%+=<>^|~€£¥°")
_NUMBER = re.compile(r"[\d.,:/-]+")
# The first that fits the whole word wins.
_SHAPE_TAGS = [
    (re.compile(r"\d+(?:st|nd|rd|th)"), "JJ"),
    (re.compile(r"(?:non|anti)-.+|un.{3,}ed|.+-(?:\w+ed|free|like|only|wide|term|specific)"), "JJ"),
    (re.compile(r".{3,}ly"), "RB"),
    (re.compile(r".{2,}ed"), "VBN"),
    (re.compile(r".{2,}ing"), "VBG"),
    (re.compile(r".{2,}(?:ate|ify|ize|yze)"), "VB"),
    (re.compile(r".{2,}(?:[ai]ble|al|[ao]ry|ful|ic|[cnt]ient|ish|ive|less|ous|some|ular)"), "JJ"),
]


@lru_cache(maxsize=1 << 17)
def usual_tag(word: str, *, is_first: bool = False) -> str:
    """A capital shows a name, unless it is on a function word or may be that of the sentence."""
    lexicon, lowered = _lexicon(), word.lower()
    if not any(map(str.isalnum, word)):
        return lexicon.get(word) or ("SYM" if word in _SYMBOLS else ".")
    if _NUMBER.fullmatch(word):
        return "CD"
    penn = lexicon.get(word) or _known_tag(lowered)
    if word[0].isupper() and word not in lexicon:
        is_open = not penn or penn.startswith(("NN", "JJ")) or penn in ("VB", "VBN")
        if is_open and not (is_first and word.istitle() and (penn or _tag_by_shape(lowered))):
            return "NNP"
    return (penn or _tag_by_shape(lowered) or ("NNS" if _singulars(lowered) else "NN")).partition("|")[0]


@lru_cache(maxsize=1 << 14)
def is_noun_or_verb(word: str) -> bool:
    return any(_lexicon().get(form) == _NOUN_OR_VERB for form in (word, *_singulars(word)))


def _known_tag(word: str) -> str | None:
    """The tag of a listed word, or of a regular form of one."""
    lexicon = _lexicon()
    if word in lexicon:
        return lexicon[word]
    for singular in _singulars(word):
        if penn := lexicon.get(singular):
            return "VBZ" if penn == "VB" else "NNS"
    for ending, penn in (("er", "JJR"), ("est", "JJS")):
        stem = word.removesuffix(ending)
        if stem != word and any(lexicon.get(base) == "JJ" for base in _respellings(stem)):
            return penn
    if word.startswith(("un", "in", "im", "ir", "non")) and lexicon.get(re.sub("^(non|..)", "", word)) == "JJ":
        return "JJ"
    return None


def _tag_by_shape(word: str) -> str | None:
    if any(_tag_by_shape(singular) == "VB" for singular in _singulars(word)):
        return "VBZ"
    return next((penn for shape, penn in _SHAPE_TAGS if shape.fullmatch(word)), None)


def _singulars(word: str) -> list[str]:
    """What `word` may be without an ending -s."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return []
    if word.endswith("ies"):
        return [word[:-1], word[:-3] + "y"]
    return [word[:-1], word[:-2]] if word.endswith(("ses", "xes", "zes", "hes", "oes")) else [word[:-1]]


def _respellings(stem: str) -> list[str]:
    """The words that are spelled as `stem` before an ending: nic-, bigg-, happi-."""
    undoubled = stem[:-1] if stem[-2:-1] == stem[-1:] else stem
    return [stem, stem + "e", undoubled, re.sub("i$", "y", stem)]


@cache
def _lexicon() -> dict[str, str]:
    text = (bundled("db") / "lexicons" / "en.txt").read_text(encoding="utf-8")
    return {word: penn for _, penn, words in entries(text) for word in words.split()}
