"""Spelling keys: wordings that differ only in spelling have the same key."""

import re
from collections.abc import Callable

from paranorm.text.languages import sound
from paranorm.text.profiles import entries, profile


def build_spelling_key(lang: str) -> Callable[[str], str]:
    """Return a function that applies the [spellings] of the profile of `lang`, then maps to the pronunciation."""
    substitutions = [
        (re.compile(pattern), replacement)
        for _, replacement, patterns in entries(profile(lang).section("spellings"))
        for pattern in patterns.split()
    ]

    def get_spelling_key(wording: str) -> str:
        for pattern, replacement in substitutions:
            wording = pattern.sub(replacement, wording)
        return sound(lang, wording)

    return get_spelling_key
