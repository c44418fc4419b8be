"""Chinese tokens, from jieba's Rust port."""

import re
from collections.abc import Callable
from functools import cache

from paranorm.errors import MissingExtraError

# Lone surrogates have no UTF-8 form, so they cannot be passed to Rust.
_SURROGATE = re.compile(r"([\ud800-\udfff])")


def split(text: str) -> list[str]:
    """Return the words, which together hold every character of `text` but its whitespace."""
    cut = _jieba()
    tokens: list[str] = []
    for at, part in enumerate(_SURROGATE.split(text)):
        tokens += [part] if at % 2 else " ".join(cut(part)).split()
    return tokens


@cache
def _jieba() -> Callable[[str], list[str]]:
    try:
        import rjieba
    except ImportError as error:
        raise MissingExtraError("zh", "Chinese") from error
    return rjieba.cut


stems = split
