"""Recognize languages by their codes and names, and tell which answer to one that is asked for."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache

from paranorm.errors import ParanormError
from paranorm.files import bundled
from paranorm.text.languages import base_language, standard_code

_TAG = re.compile(r"([a-z]{2,3})((?:[-_](?:[a-z]{2}|han[st]|latn|cyrl|arab|deva|jpan|hang|\d{3}))*)", re.I | re.A)
# Codes of small languages that, in a name or header, nearly always mean something else.
_NOT_CODES = re.compile("src|tgt|trg|tok|raw|dev|tag|pos|ref|key|new|old|doc|min|sum|tsv|csv|txt|tab", re.IGNORECASE)


@lru_cache(maxsize=4096)
def language_of_code(label: str) -> str | None:
    """The standard code, where `label` is the code of a known language."""
    tag = _TAG.fullmatch(label)
    if not tag or _NOT_CODES.fullmatch(tag[1]):
        return None
    if len(tag[1]) == 2 and tag[1].lower() not in known_codes():
        return None
    try:
        code = standard_code(label.lower())
    except ParanormError:
        return None
    return code if base_language(code) in known_codes() else None


def language_of_label(label: str) -> str | None:
    """Like `language_of_code`, and also for names: English, Deutsch, Chinese (Traditional), English (US)."""
    name, _, detail = (part.strip(" )") for part in label.casefold().partition("("))
    code = language_of_code(name) or _names().get(name)
    if not code or not detail:
        return code
    detail = {"simplified": "hans", "traditional": "hant", "uk": "gb"}.get(detail, detail)
    if (inner := language_of_code(detail)) and base_language(inner) == code and "-" in inner:
        return inner
    return code if detail == code else language_of_code(f"{code}-{detail}") or code


@lru_cache(maxsize=4096)
def declared_language(label: str) -> str:
    """The standard code of an attribute that must hold one."""
    label = label.strip()
    return (len(label) > 3 and label.isalpha() and _names().get(label.casefold())) or standard_code(label)


def matching(wanted: str, held: Collection[str]) -> list[str]:
    """Those of `held` that answer to `wanted`: every variant answers to its language, and en stands in for en-US."""
    if wanted == base_language(wanted):
        return [lang for lang in held if base_language(lang) == wanted]
    return [wanted] if wanted in held else [lang for lang in held if lang == base_language(wanted)]


def selected(wanted: Sequence[str], held: Collection[str]) -> list[str]:
    return list(dict.fromkeys(lang for code in wanted for lang in matching(code, held))) if wanted else list(held)


@cache
def known_codes() -> frozenset[str]:
    return frozenset(_names().values())


@cache
def _names() -> dict[str, str]:
    lines = (bundled("db") / "language-names.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {name.casefold(): code for code, *names in rows for name in names}
