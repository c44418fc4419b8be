"""Words whose form depends on the sound that follows: a and an, le and l', y and e."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from paranorm.text.case import capitalize, fold
from paranorm.text.profiles import entries, profile


class _Word(NamedTuple):
    usual_form: str
    # By sound. A form that ends in ? is optional, and one that ends in ! is right only at the head of a sentence.
    other_forms: dict[str, str]


def changing_forms(lang: str | None) -> frozenset[str]:
    """The folded words that `agreeing_form` may change."""
    return frozenset(_words_by_form(lang))


@lru_cache(maxsize=1 << 14)
def onset(lang: str | None, text: str) -> frozenset[str]:
    """The sounds that `text` starts with. Texts with the same onset take the same forms before them."""
    patterns, folded = _sound_patterns(lang), fold(text)
    found = {sound for sound, pattern in patterns.items() if pattern.match(text) or pattern.match(folded)}
    return frozenset(sound for sound in found if not sound.startswith("not ") and f"not {sound}" not in found)


def agreeing_form(
    lang: str | None, word: str, following: str, formerly: str | None = None, *, at_head: bool = True
) -> str | None:
    """The form of `word` before `following`, or None where that cannot be told: l' may be le or la.

    `formerly` is what followed `word` before a rewrite. A word that did not agree with that is another word (plan A
    is), or the writer's choice, and stays.
    """
    form = fold(word)
    readings = _words_by_form(lang).get(form, [])
    if not readings or not following[:1].isalnum():
        return word
    if formerly is not None:
        readings = [reading for reading in readings if form in _forms_before(lang, reading, formerly)]
    choices = [_forms_before(lang, reading, following) for reading in readings]
    if formerly is None and any(form in forms for forms in choices):
        return word
    needed = {form if form in forms else forms[0] for forms in choices}
    if needed <= {form}:
        return word
    new = needed.pop()
    if needed or (new.endswith("!") and not at_head):
        return None
    new = new.rstrip("!")
    return new.upper() if len(word) > 2 and word.isupper() else capitalize(new) if word[0].isupper() else new


def _forms_before(lang: str | None, word: _Word, following: str) -> tuple[str, ...]:
    """The forms that are right, the preferred one first."""
    for sound, form in word.other_forms.items():
        if sound in onset(lang, following):
            return (word.usual_form, form[:-1]) if form.endswith("?") else (form,)
    return (word.usual_form,)


@cache
def _sound_patterns(lang: str | None) -> dict[str, re.Pattern[str]]:
    starts: dict[str, list[str]] = {}
    for _, sound, value in entries(profile(lang).section("sounds")):
        starts.setdefault(sound, []).extend(value.split())
    return {sound: re.compile("|".join(patterns)) for sound, patterns in starts.items()}


@cache
def _words_by_form(lang: str | None) -> dict[str, list[_Word]]:
    words: dict[str, list[_Word]] = {}
    for _, usual, others in entries(profile(lang).section("forms")):
        word = _Word(usual, dict(other.replace("_", " ").split("=") for other in others.split()))
        for form in {usual, *(other.rstrip("?") for other in word.other_forms.values() if not other.endswith("!"))}:
            words.setdefault(form, []).append(word)
    return words
