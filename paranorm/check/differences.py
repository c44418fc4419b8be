"""Changed lines as a unified diff without context."""

import re

from paranorm.files import STANDARD_INPUT
from paranorm.formats.offsets import align_spans

_RED, _GREEN, _CYAN, _REVERSE, _FORWARD, _RESET = (f"\x1b[{code}m" for code in (31, 32, 36, 7, 27, 0))
_ESCAPED = re.compile(r'[\0-\x1f\x7f"\\]')
_NEEDS_QUOTES = re.compile(rf"{_ESCAPED.pattern}|\A | \Z")
_WORD = re.compile(r"[A-Za-z0-9À-ӿ]+|.", re.DOTALL)


def diff_header(name: str) -> str:
    """patch ends a name at a space unless a tab follows it, and reads one in quotes as a C string."""
    if _NEEDS_QUOTES.search(name):
        name = '"' + _ESCAPED.sub(lambda found: f"\\{ord(found[0]):03o}", name) + '"'
    elif " " in name and name != STANDARD_INPUT:
        name += "\t"
    return f"--- {name}\n+++ {name}\n"


def diff_lines(before: str, after: str, first_line: int, *, colour: bool) -> str:
    old_lines = before.split("\n")
    unended = first_line + len(old_lines) - 1
    hunks = []
    for number, (old, new) in enumerate(zip(old_lines, after.split("\n"), strict=True), first_line):
        if old != new:
            place = f"@@ -{number} +{number} @@"
            end = "\n\\ No newline at end of file\n" if number == unended else "\n"
            if colour:
                old, new = _mark_changed_words(old, new)
                hunks.append(f"{_CYAN}{place}{_RESET}\n{_RED}-{old}{_RESET}{end}{_GREEN}+{new}{_RESET}{end}")
            else:
                hunks.append(f"{place}\n-{old}{end}+{new}{end}")
    return "".join(hunks)


def _mark_changed_words(old: str, new: str) -> tuple[str, str]:
    old_words, new_words = _WORD.findall(old), _WORD.findall(new)
    old = new = ""
    for is_equal, old_span, new_span in align_spans(old_words, new_words):
        on, off = ("", "") if is_equal else (_REVERSE, _FORWARD)
        old += on + "".join(old_words[old_span]) + off
        new += on + "".join(new_words[new_span]) + off
    return old, new
