"""Where sentences begin and end within a line."""

import re

from paranorm.text.boundaries import UNSPACED
from paranorm.text.profiles import in_any_language

TERMINATORS = ".?!…。？！．｡‼؟।"
# What may stand between a sentence's edge and its first or last word.
OPENERS = " \xa0\u202f\u3000\ufeff\"'“”„‘«([「『（¿¡"
CLOSERS = " \xa0\u202f\u3000\"'“”’»)]」』）"
# A tab ends a sentence too, since it separates columns.
BREAKS = "\n\r\t\f\v\x85\u2028\u2029"

_WIDE_TERMINATORS = "。？！｡"
_LOOK_AROUND = 80
_ABBREVIATIONS = in_any_language("abbreviations")
# An initial or letters with stops between them (e.g), or else a word to look up.
_BEFORE_STOP = re.compile(r"(?<![\w'’])(?:[A-HJ-Z]|(?:[^\W\d]\.)+[^\W\d]|(\w+))\Z")
# The usual head, told at one look. A look-behind has a fixed width, so each length of abbreviation has its own.
follows_plain_stop = re.compile(
    r"(?<=\w\w[.?!] )"
    + "".join(
        rf"(?<!\b(?:{'|'.join(re.escape(word) for word in sorted(_ABBREVIATIONS) if len(word) == length)})\. )"
        for length in sorted(set(map(len, _ABBREVIATIONS)))
    )
).match
_LIST_MARK = re.compile(r"[-–—*•>#]+|\d+[.)]")
_TAG_BEFORE = re.compile(r"</?[A-Za-z][^<>]*>\Z")
_TAGS_AFTER = re.compile(rf"(?:</?[A-Za-z][^<>\n]*>|[{re.escape(CLOSERS)}])*")
# Quotes, the marks of a comment or a block quote, and inline tags. A list's mark opens an item, and is not among them.
_LINE_OPENING = re.compile(rf"(?:[{re.escape(OPENERS)}>#*/]|<(?:a|b|i|em|strong|span)\b[^<>]*>)*")
_BARE_LINE_END = re.compile(rf"(?:[{re.escape(CLOSERS)}*]|</(?:a|b|i|em|strong|span)>)*\r?\n")
_INNER_END = re.compile(rf"[{TERMINATORS}]+[{re.escape(CLOSERS)}]*")
_ANY_TERMINATOR = re.compile(f"[{TERMINATORS}]")
_AFTER_LAST_WORD = TERMINATORS + CLOSERS


def starts_sentence(text: str, at: int) -> bool:
    """Whether the word at `at` is the first of a sentence."""
    if at == 0 or text[at - 1] in BREAKS:
        return True
    if follows_plain_stop(text, at):
        return True
    if text[at - 1] == " " and (text[at - 2 : at - 1].isalpha() or text[at - 2 : at - 1] == ","):
        return False
    window = _line_tail(text[max(0, at - _LOOK_AROUND) : at])
    before = window.rstrip(OPENERS + CLOSERS)
    while tag := _TAG_BEFORE.search(before):
        before = before[: tag.start()].rstrip(OPENERS + CLOSERS)
    if not before or _LIST_MARK.fullmatch(before.lstrip()):
        return len(window) < _LOOK_AROUND
    gap = window[len(before) :]
    if before[-1] in ",:":  # He said, "Can you come?"
        return text[at : at + 1].isupper() and any(quote in gap for quote in '"“„«')
    return _is_full_stop(text, at - len(gap) - 1) and not _continues(gap, text[at : at + 1])


def ends_sentence(text: str, at: int) -> bool:
    """Whether the word that stops at `at` is the last of a sentence."""
    if at < len(text) and text[at] not in TERMINATORS:
        if text[at] == " " and text[at + 1 : at + 2].isalpha():
            return False
        skipped = _TAGS_AFTER.match(text, at, at + _LOOK_AROUND)
        at = skipped.end() if skipped else at
    return at == len(text) or text[at] in BREAKS or _is_full_stop(text, at)


def may_continue_line_above(text: str, at: int) -> bool:
    """Whether the word at `at` opens its line in lower case, as it does where a sentence was wrapped."""
    return text[at].islower() and opens_line(text, at)


def opens_line(text: str, at: int) -> bool:
    """Whether no word of its line stands before `at`, so that the word before it is not known."""
    window = text[max(0, at - _LOOK_AROUND) : at].rpartition("\n")[2]
    return len(window) < _LOOK_AROUND and bool(_LINE_OPENING.fullmatch(window)) and not _has_columns(text, at)


def may_continue_line_below(text: str, at: int) -> bool:
    """Whether the word that stops at `at` closes its line without punctuation."""
    return bool(_BARE_LINE_END.match(text, at, at + _LOOK_AROUND)) and not _has_columns(text, at)


def line_around(text: str, at: int) -> str:
    """The line that holds `at`, or as much of it as is near."""
    before, after = text[max(0, at - 4 * _LOOK_AROUND) : at], text[at : at + 4 * _LOOK_AROUND]
    return before.rpartition("\n")[2] + after.partition("\n")[0]


def _has_columns(text: str, at: int) -> bool:
    """The cells of a table are never wrapped."""
    return "\t" in line_around(text, at).strip()


def split_sentences(text: str) -> list[str]:
    """The sentences of one line, without their opening and closing punctuation."""
    text = text.rstrip(_AFTER_LAST_WORD).lstrip(OPENERS)
    if not _ANY_TERMINATOR.search(text):
        return [text]
    cuts = [0, *(stop.end() for stop in _INNER_END.finditer(text) if starts_sentence(text, stop.end())), len(text)]
    pieces = (text[cuts[i] : cuts[i + 1]].rstrip(_AFTER_LAST_WORD).lstrip(OPENERS) for i in range(len(cuts) - 1))
    return [piece for piece in pieces if piece]


def _line_tail(text: str) -> str:
    return text[max(map(text.rfind, BREAKS)) + 1 :]


def _continues(gap: str, letter: str) -> bool:
    """After a closing quote, the outer sentence may go on: "Why?" she asked."""
    return any(quote in gap for quote in '"”»)」』）') and (letter.islower() or bool(UNSPACED.match(letter)))


def _is_full_stop(text: str, at: int) -> bool:
    mark, following = text[at], text[at + 1 : at + 2]
    if mark not in TERMINATORS:
        return False
    if mark in _WIDE_TERMINATORS:
        return True
    if following.isdigit() or (following.isalpha() and not UNSPACED.match(following)):
        return False
    if mark != "." or not following or following in BREAKS:
        return True
    found = _BEFORE_STOP.search(text, max(0, at - 12), at)
    return found is None or (found[1] is not None and found[1] not in _ABBREVIATIONS)
