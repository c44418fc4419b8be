"""Language codes, and the segmenter, tagger and pronunciation that a language's profile names."""

import importlib
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Any, cast

from paranorm.errors import ParanormError
from paranorm.text.profiles import profile

Segmenter = Callable[[str], list[str]]
Tagger = Callable[[Iterable[Sequence[str]]], list[list[str]]]


def base_language(lang: str) -> str:
    return lang.partition("-")[0]


def standard_code(lang: str) -> str:
    """EN and eng are en; en_us is en-US."""
    if len(lang) == 2 and lang.isascii() and lang.islower():
        return lang
    import langcodes

    try:
        return langcodes.standardize_tag(lang, macro=True)
    except ValueError:
        raise ParanormError(f"{lang!r} is not a language code, such as en, ja or pt-BR") from None


@cache
def drop_default_region(lang: str) -> str:
    """en-US is en and de-DE is de, but en-GB stays. Chinese and Portuguese have no variant that goes without saying."""
    base = base_language(lang)
    if base == lang or base in ("zh", "pt"):
        return lang
    import langcodes

    default = langcodes.Language.get(base).maximize()
    return base if lang == f"{base}-{default.territory}" else lang


def choose_language(wanted: str | None, available: Collection[str], what: str, option: str = "--lang") -> str:
    """The one of `available` that `wanted` names. `what` completes "there is no ... in en"."""
    matching = sorted(available)
    if wanted is not None:
        code = standard_code(wanted)
        if code in available:
            return code
        matching = [lang for lang in matching if code == base_language(lang) or lang == base_language(code)]
    if len(matching) == 1:
        return matching[0]
    if matching:
        raise ParanormError(f"choose a language with {option}: {', '.join(matching)}")
    others = f", only in {', '.join(sorted(available))}" if available else ""
    raise ParanormError(f"there is no {what}{f' in {wanted}' if wanted else ''}{others}")


def covers(wanted: str, code: str) -> bool:
    """As sql/words/covers.sql: en covers en, en-US and en-GB."""
    return code == wanted or code.startswith(f"{wanted}-")


def choose_covering(wanted: str | None, available: Collection[str], what: str, option: str = "--lang") -> str:
    """Like `choose_language`, but en stands for en-US and en-GB together."""
    if wanted is not None and sum(covers(standard_code(wanted), code) for code in available) > 1:
        return standard_code(wanted)
    return choose_language(wanted, available, what, option)


def segmenter(lang: str) -> Segmenter | None:
    return cast("Segmenter | None", _tool(profile(lang).segmenter, "split"))


def stemmer(lang: str) -> Segmenter | None:
    """A segmenter that also undoes conjugation, where the language has any."""
    return cast("Segmenter | None", _tool(profile(lang).segmenter, "stems"))


def tagger(lang: str) -> Tagger | None:
    return cast("Tagger | None", _tool(profile(lang).tagger, "tag"))


def sound(lang: str, words: str) -> str:
    """A key that two spellings of the same words share: e-mail and email, 下さい and ください."""
    letters = words.replace(" ", "").replace("-", "")
    pronounce = _tool(profile(lang).pronunciation, "pronounce")
    return pronounce(letters) if pronounce else letters


def _tool(module: str, function: str) -> Any:
    return getattr(importlib.import_module(f"paranorm.text.{module}"), function) if module else None
