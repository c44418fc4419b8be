"""What a program's messages hold besides words: placeholders and accelerator marks."""

import re

# Mining and rules know every placeholder as this one word.
ANY_PLACEHOLDER = "%s"
# One symbol for any placeholder. Documents put it for inline code and the like.
STAND_IN = "\ufffc"
# In the syntax that Python and DuckDB share. A space is no printf flag here, or "50% done" would hold one.
PLACEHOLDER_PATTERN = "|".join(
    [
        r"%(?:\d+\$)?#@\w+@",  # a substitution of Apple's string catalogs
        r"%(?:\d+\$|\(\w+\))?[-#0+'\d*.]*q?[+#]?(?:hh|ll|[hlLjzwI])?(?:[a-zA-Z]\b|@)",  # printf, Python, GCC
        r"%[A-Z][A-Z_]{2,}\b%?|%L?\d+",  # %PRODUCTNAME, and Qt's %1
        r"\{\{ ?[\w.]+ ?\}\}|[$%]?\{[\w.]*(?:[!:][^{}\s]*)?\}",  # {{ name }}, {0}, ${name}
        r"\$\(\w+\)|\$\d+\$?|\$[A-Z]\w*\$",
        STAND_IN,
    ]
)
PLACEHOLDER = re.compile(PLACEHOLDER_PATTERN, re.ASCII)
ACCELERATOR_MARKS = "_&~"
# Scripts without Latin letters put the key in brackets after the label: 開く(_O)
BRACKETED_ACCELERATOR_PATTERN = rf" ?[(（][{ACCELERATOR_MARKS}][A-Za-z0-9][)）]"

BRACKETED_ACCELERATOR = re.compile(BRACKETED_ACCELERATOR_PATTERN)
_MARKED_WORD = re.compile(rf"(?<![^\s(\"“'’-])([^\W_]*)([{ACCELERATOR_MARKS}])([^\W_]+)(?![\w;=/(]|\.\w)")
_ANY_SIGN = re.compile(f"[{ACCELERATOR_MARKS}%{{$\ufffc]")
_LONGEST_LABEL = 12


def find_accelerator(text: str) -> int | None:
    """The offset of the mark in _File, &Open or Re_move. A label has one; user_name, R&D and &amp; have none."""
    words = list(_MARKED_WORD.finditer(text))
    if len(words) != 1:
        return None
    before, mark, after = words[0].groups()
    at = words[0].start(2)
    if text.count(mark) - 2 * text.count(mark * 2) - text.count(f" {mark} ") != 1 or text.count(" ") >= _LONGEST_LABEL:
        return None
    if BRACKETED_ACCELERATOR.match(text, max(0, at - 1)) or (after[0].isdigit() and mark == "~"):
        return None
    is_identifier = before and (not text[0].isupper() or after != after.lower() or after[0].isdigit())
    return None if is_identifier else at


def without_accelerator(text: str) -> str:
    text = BRACKETED_ACCELERATOR.sub("", text)
    at = find_accelerator(text)
    return text if at is None else text[:at] + text[at + 1 :]


def as_prose(text: str, placeholder: str = ANY_PLACEHOLDER) -> str:
    """The message as a person reads it, with all placeholders alike."""
    if not _ANY_SIGN.search(text):
        return text
    return without_accelerator(PLACEHOLDER.sub(placeholder, text))
