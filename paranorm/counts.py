"""Counts in messages."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """For example 1 pair, 1,200 pairs, 3 families. `plural` is for the rest: counted(2, "corpus", "corpora")."""
    if number != 1:
        noun = plural or (f"{noun[:-1]}ies" if noun[-1] == "y" and noun[-2] not in "aeiou" else f"{noun}s")
    return f"{number:,} {noun}"
