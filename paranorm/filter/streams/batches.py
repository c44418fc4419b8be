"""Normalize many texts in one scan, which is several times quicker than one call for each."""

from collections.abc import Callable, Sequence
from itertools import islice

Normalize = Callable[[str], str]


def normalize_all(normalize: Normalize, texts: Sequence[str]) -> list[str]:
    lines = normalize("\n".join(texts)).split("\n")
    if len(lines) == len(texts):
        return lines
    remaining = iter(lines)
    return ["\n".join(islice(remaining, text.count("\n") + 1)) for text in texts]


def normalize_column(convert: Callable[[list[str]], list[str]], values: Sequence[str | None]) -> list[str | None]:
    """`convert` takes whole texts, as Normalizer.normalize_all does. A missing value stays missing."""
    results = convert([value or "" for value in values])
    return [None if value is None else result for value, result in zip(values, results, strict=True)]
