"""Japanese tokens and universal POS tags, from MeCab (fugashi) with UniDic."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from paranorm.errors import MissingExtraError

# MeCab is quadratic in a run of like characters, and can crash on very long input.
_MAX_CHARS = 2000
_UP_TO_LAST_BREAK = re.compile(r".*[\s。、！？]", re.DOTALL)
# MeCab stops at NUL, and lone surrogates have no UTF-8 form.
_UNPARSABLE = re.compile(r"([\x00\ud800-\udfff])")

# Keyed by UniDic's first two levels, or by the first alone.
_UNIVERSAL = {
    "名詞": "NOUN",
    "名詞,固有名詞": "PROPN",
    "名詞,数詞": "NUM",
    "名詞,助動詞語幹": "AUX",
    "代名詞": "PRON",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "形状詞": "ADJ",
    "形状詞,助動詞語幹": "AUX",
    "連体詞": "ADJ",
    "副詞": "ADV",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "助動詞": "AUX",
    "助詞": "ADP",
    "助詞,接続助詞": "SCONJ",
    "助詞,準体助詞": "SCONJ",
    "助詞,終助詞": "PART",
    "接頭辞": "NOUN",
    "接尾辞": "NOUN",
    "接尾辞,形容詞的": "AUX",
    "接尾辞,形状詞的": "PART",
    "接尾辞,動詞的": "PART",
    "記号": "SYM",
    "補助記号": "PUNCT",
    "補助記号,一般": "SYM",
    "補助記号,ＡＡ": "SYM",
}
_DETERMINERS = frozenset({"この", "その", "あの", "どの"})
_NEGATIONS = frozenset({"ない", "なく", "なかっ", "なけれ"})
_LIGHT_VERBS = frozenset({"為る", "出来る", "致す", "下さる", "為さる", "頂く"})
_VERBAL_NOUNS = ("名詞,普通名詞,サ変", "接尾辞,名詞的,サ変")
_SOUND = 9
_LEMMA = 7
# A line for each word: as written, part of speech, conjugated form, dictionary form as spelled, lemma.
_LISTING = ("-O", "", "-F", r"%m\t%f[0]\t%f[5]\t%f[10]\t%f[7]\n", "-U", r"%m\n", "-E", " ")
_BOUND_FORM = re.compile(
    r"^\S+\t(?:動詞|形容詞|助動詞)\t(?:連用形|未然形)\S*\t(\S+)\t\S+(?=\n(?:\S+\t助動詞|[てで]\t助詞))", re.MULTILINE
)
_PLAIN_ENDING = re.compile(r"^\S+\t(?:助動詞\t(?:終止形|連体形)\S*|助詞\t)\t\S+\t([^\s-]+)", re.MULTILINE)
_FEATURES = re.compile(r"\t.*")


def split(text: str) -> list[str]:
    """Return the surface forms, which together hold every character of `text` but its whitespace."""
    parse = _mecab().parse
    tokens: list[str] = []
    for at, part in enumerate(_UNPARSABLE.split(text)):
        if at % 2:
            tokens.append(part)
        else:
            for chunk in _chunks(part):
                tokens += parse(chunk).split()
    return tokens


def stems(text: str) -> list[str]:
    """Like `split`, but a form that only the next word calls for is the dictionary form: 読んだ is 読む た.

    So all that a conjugation says stands in words of its own. `text` must be free of NUL and surrogates.
    """
    listing = "\n".join(map(_mecab(_LISTING).parse, _chunks(text)))
    return _FEATURES.sub("", _PLAIN_ENDING.sub(r"\1", _BOUND_FORM.sub(r"\1", listing))).split()


def pronounce(text: str) -> str:
    """How `text` is said, in katakana: the same for 下さい and ください. An unknown word stands for itself."""
    words = [(node.surface, node.feature) for node in _mecab()(text)]
    return "".join(features[_SOUND] if len(features) > _SOUND else surface for surface, features in words)


@lru_cache(maxsize=1 << 14)
def forms_compounds(word: str) -> bool:
    """Whether `word` is a noun or an affix. Pronouns, and nouns that serve as adverbs (毎日), stand alone."""
    features = [node.feature_raw for node in _mecab()(word)]
    return all(each.startswith(("名詞", "接頭辞", "接尾辞")) and "副詞可能" not in each for each in features)


def tag(sentences: Iterable[Sequence[str]]) -> list[list[str]]:
    """Return one UPOS tag for each token. A token that MeCab would divide gets the tag of its first part."""
    return [_tag_sentence(tokens) for tokens in sentences]


def _tag_sentence(tokens: Sequence[str]) -> list[str]:
    # Spaces force the given boundaries, and MeCab still sees the context across them.
    tag_at = dict(_tags_by_offset(_UNPARSABLE.sub("\ufffd", " ".join(tokens))))
    tags, offset = [], 0
    for token in tokens:
        tags.append(tag_at.get(offset, "X"))
        offset += len(token) + 1
    return tags


def _tags_by_offset(text: str) -> Iterator[tuple[int, str]]:
    # Copied chunk by chunk, since nodes go stale at the next parse.
    words = [(node.surface, node.feature_raw) for chunk in _chunks(text) for node in _mecab()(chunk)]
    offset, before = 0, ""
    for (surface, features), (_, after) in pairwise([*words, ("", "")]):
        offset = text.index(surface, offset)
        # UD tags "勉強 する" as VERB AUX, where UniDic has a noun and a verb.
        if _is_light_verb(features, before):
            yield offset, "AUX"
        elif _is_light_verb(after, features):
            yield offset, "VERB"
        else:
            yield offset, _universal(surface, features, before)
        offset, before = offset + len(surface), features


def _is_light_verb(features: str, before: str) -> bool:
    return (
        before.startswith(_VERBAL_NOUNS)
        and features.startswith("動詞,非自立可能")
        and features.split(",")[_LEMMA] in _LIGHT_VERBS
    )


def _universal(surface: str, features: str, before: str) -> str:
    """Map a word's UniDic features to UPOS. `before` holds the features of the previous word."""
    major, minor, _ = features.split(",", 2)
    if major == "連体詞" and surface in _DETERMINERS:
        return "DET"
    if major == "形容詞" and surface in _NEGATIONS and before.startswith(("助動詞", "形容詞")):
        return "AUX"
    return _UNIVERSAL.get(f"{major},{minor}") or _UNIVERSAL.get(major, "X")


def _chunks(text: str) -> Iterator[str]:
    """Cut `text` into pieces that MeCab can take, at a space or punctuation where there is one."""
    start = 0
    while len(text) - start > _MAX_CHARS:
        match = _UP_TO_LAST_BREAK.match(text, start, start + _MAX_CHARS)
        end = match.end() if match else start + _MAX_CHARS
        yield text[start:end]
        start = end
    yield text[start:]


@cache
def _mecab(output: tuple[str, ...] = ("-Owakati",)) -> Any:
    try:
        import fugashi
        import unidic_lite
    except ImportError as error:
        raise MissingExtraError("ja", "Japanese") from error
    # Named outright: fugashi would prefer the full UniDic where it is installed, and that cuts words differently.
    folder = Path(unidic_lite.DICDIR)
    return fugashi.GenericTagger(shlex.join([*output, "-r", str(folder / "mecabrc"), "-d", str(folder)]))
