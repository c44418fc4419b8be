"""Refuse columns that are plainly not the languages that they are said to be."""

import re
from collections.abc import Mapping, Sequence

import pyarrow
import pyarrow.compute as pc

from paranorm.corpus.columns import is_numbers
from paranorm.corpus.reading import Batch
from paranorm.corpus.sources import NoCorpusError
from paranorm.text.languages import base_language

_SAMPLE = 200
# With fewer rows, the absence of something shows nothing.
_ENOUGH = 20
_FEW = 6
_LATIN = (
    "af ca cs cy da de en eo es et eu fi fr ga gl hr hu id is it lt lv ms nb nl nn no pl pt ro sk sl sq sv sw tr vi"
)
# For each script: its letters, and the languages that are always written in it.
_SCRIPTS = {
    "Japanese or Chinese": (r"\p{Hiragana}\p{Katakana}\p{Han}", "ja zh yue"),
    "Korean": (r"\p{Hangul}", "ko"),
    "Cyrillic": (r"\p{Cyrillic}", "be bg mk ru uk"),
    "Greek": (r"\p{Greek}", "el"),
    "Arabic": (r"\p{Arabic}", "ar fa ur"),
    "Hebrew": (r"\p{Hebrew}", "he yi"),
    "Devanagari": (r"\p{Devanagari}", "hi mr ne"),
    "Thai": (r"\p{Thai}", "th"),
    "Latin": (r"\p{Latin}", _LATIN),
}
_SCRIPT_OF = {lang: script for script, (_, langs) in _SCRIPTS.items() for lang in langs.split()}
_ENGLISH = re.compile(
    r"\b(?:the|you|and|that|this|with|what|have|it|she|they|your|are|where|how|please|not)\b", re.IGNORECASE
)


def check_languages(batch: Batch) -> None:
    samples = {lang: _sample(side["text"]) for lang, side in batch.items()}
    samples = {lang: texts for lang, texts in samples.items() if texts}
    for lang, texts in samples.items():
        if looks := _other_script(lang, texts) or _swapped_english(lang, samples):
            raise NoCorpusError(
                f"the {lang} text looks like {looks} ({texts[0][:40]!r}), so the columns may be swapped or wrong: "
                "correct --langs or --columns, or load it as it is with --no-check"
            )


def _sample(texts: pyarrow.ChunkedArray) -> list[str]:
    spread = texts.take(pyarrow.arange(0, len(texts), max(1, len(texts) // _SAMPLE)))
    return [text[:300] for text in spread.to_pylist() if text]


def _other_script(lang: str, texts: Sequence[str]) -> str | None:
    if is_numbers(texts):
        return "ids or numbers"
    base, array = base_language(lang), pyarrow.array(texts, "string")

    def share(pattern: str) -> float:
        return float(pc.sum(pc.match_substring_regex(array, pattern)).as_py()) / len(texts)

    expected = _SCRIPT_OF.get(base)
    if expected is None or "Latn" in lang:
        return None
    if base == "zh" and share("[ぁ-ん]") > 0.7:
        return "Japanese"
    if base == "ja" and len(texts) >= _ENOUGH and not share("[ぁ-ヿ]") and share(r"\p{Han}{4}[。？！]") > 0.5:
        return "Chinese"
    if share("[A-Za-z]" if expected == "Latin" else f"[{_SCRIPTS[expected][0]}]") > 0.5:
        return None
    for script, (letters, _) in _SCRIPTS.items():
        if script not in (expected, "Latin") and share(f"[{letters}]") > 0.5:
            return script
    latin_prose = share(r"^[^\d]*\p{Latin}+ \p{Latin}+ \p{Latin}[^\d]*$") > 0.5
    return "Latin script" if expected != "Latin" and len(texts) >= _ENOUGH and latin_prose else None


def _swapped_english(lang: str, samples: Mapping[str, Sequence[str]]) -> str | None:
    def share(texts: Sequence[str]) -> float:
        return sum(bool(_ENGLISH.search(text)) for text in texts) / len(texts)

    if base_language(lang) == "en" and len(samples[lang]) >= _FEW and (own := share(samples[lang])) < 0.1:
        margin = 0.2 if len(samples[lang]) >= _ENOUGH else 0.5
        for other, texts in samples.items():
            if base_language(other) != "en" and share(texts) >= own + margin:
                return f"another language, and the {other} text like English"
    return None
