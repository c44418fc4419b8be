"""Fit a stored translation to the text that it was found for: its placeholders, and its accelerator mark."""

import re
from collections import Counter

from paranorm.text.messages import (
    ACCELERATOR_MARKS,
    BRACKETED_ACCELERATOR,
    PLACEHOLDER,
    STAND_IN,
    find_accelerator,
    without_accelerator,
)

# What takes an argument: printf's conversions by place or by number, and braces by place, number or name.
_PRINTF = re.compile(r"%(?:(\d+)\$|(?=[^(L\d]|[\d.]+[a-zA-Z]|L[a-z]))(?![A-Z]{3})")
_BRACES = re.compile(r"\{([\w.]*)(?=[!:}])")

Argument = tuple[str, str]


def fit(translation: str, source: str, text: str) -> str | None:
    """None where the placeholders of `translation`, which is that of `source`, cannot be traced to those of `text`."""
    fitted = _with_placeholders(translation, source, text)
    return fitted and _with_accelerator(fitted, source, text)


def _with_placeholders(translation: str, source: str, text: str) -> str | None:
    stored, wanted = PLACEHOLDER.findall(source), PLACEHOLDER.findall(text)
    if stored == wanted:
        return translation
    if len(stored) != len(wanted):
        return None
    arguments = _arguments(wanted)
    counterparts: dict[Argument, int] = {}
    for place, argument in enumerate(_arguments(stored)):
        if arguments[counterparts.setdefault(argument, place)] != arguments[place]:
            return None
    used = _arguments(PLACEHOLDER.findall(translation))
    if not set(used) <= counterparts.keys():
        return None
    places = [counterparts[argument] for argument in used]
    if _arguments([wanted[place] for place in places]) != [arguments[place] for place in places]:
        wanted = list(map(_numbered, wanted, arguments, strict=True))  # the translation has them in another order
    spellings = (wanted[place] for place in places)
    return PLACEHOLDER.sub(lambda _: next(spellings), translation)


def _arguments(placeholders: list[str]) -> list[Argument]:
    """What each stands for: the second %s is %2$s, and the second {} is {1}."""
    seen: Counter[str] = Counter()
    arguments = []
    for placeholder in placeholders:
        if found := _PRINTF.match(placeholder) or _BRACES.match(placeholder):
            kind = placeholder[0]
            seen[kind] += not found[1]
            arguments.append((kind, found[1] or str(seen[kind] - (kind == "{"))))
        else:
            arguments.append(("", placeholder))
    return arguments


def _numbered(placeholder: str, argument: Argument) -> str:
    kind, number = argument
    found = _PRINTF.match(placeholder) or _BRACES.match(placeholder)
    if not found or found[1]:
        return placeholder
    return f"{kind}{number}{'$' * (kind == '%')}{placeholder[1:]}"


def _with_accelerator(translation: str, source: str, text: str) -> str:
    stored, wanted = _mark(source), _mark(text)
    if not stored or stored == wanted:
        return translation
    if not wanted:
        return without_accelerator(translation)
    if BRACKETED_ACCELERATOR.search(translation):
        return BRACKETED_ACCELERATOR.sub(lambda found: found[0].replace(stored, wanted), translation)
    at = _place_of_mark(translation)
    return translation if at is None else translation[:at] + wanted + translation[at + 1 :]


def _mark(text: str) -> str:
    if bracketed := BRACKETED_ACCELERATOR.search(text):
        return bracketed[0][-3]
    at = _place_of_mark(text)
    return "" if at is None else text[at]


def _place_of_mark(text: str) -> int | None:
    if not any(mark in text for mark in ACCELERATOR_MARKS):
        return None
    return find_accelerator(PLACEHOLDER.sub(lambda found: STAND_IN * len(found[0]), text))
