"""What must hold around a match: word boundaries, sentence edges, and no word to avoid.

A condition takes a text that has a line break at both ends, and the span of the match with its contexts. Where a line
may have been wrapped, the neighbour is unknown, and a condition that asks about it fails.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from paranorm.filter.matching.patterns import Pattern
from paranorm.text.boundaries import END, HEAD, is_boundary, is_unspaced, word_after, word_before
from paranorm.text.case import fold
from paranorm.text.messages import STAND_IN
from paranorm.text.sentences import (
    ends_sentence,
    follows_plain_stop,
    line_around,
    may_continue_line_above,
    may_continue_line_below,
    opens_line,
    starts_sentence,
)

Condition = Callable[[str, int, int], bool]

# A line that was wrapped has at least this many characters.
WRAPPED_WIDTH = 50
_LONGEST_WORD = 40
_SPACES = frozenset(" \t\r\n")
_PLAIN_MARKS = frozenset(".,?!")
# These are part of the word: folder%s, %s-folder, folder(s), --folder, and a hyphen at the end of a line.
_GLUED_BEFORE = re.compile(rf"(?<={STAND_IN})|(?<={STAND_IN}[-./])|(?<=\s--)")
_GLUED_AFTER = re.compile(rf"[-./]?{STAND_IN}|\([a-z]{{1,3}}\)|-\s")
_CLOSING_COLON = re.compile(r"[ \xa0]?[:：] ?[\t\r\n]")
_PLAIN_WORD_AFTER = re.compile(r" ([A-Za-z]+)(?= |[.,?!]\s)")


def conditions(pattern: Pattern, before: str, after: str, *, is_head: bool) -> Iterator[Condition]:
    """Those that the characters `before` and `after` the match leave open, but for words to avoid and segments."""
    if pattern.at_end:
        yield at_end
    if pattern.at_head and not is_head:
        yield at_head
    if (pattern.at_head or pattern.rule.avoid_left) and before == "\n" and pattern.text[0].isupper():
        yield _is_not_in_a_run_of_lines
    if before not in _SPACES:
        yield _starts_word
    if before == "'" and pattern.is_mined:
        yield _follows_an_elision
    if after not in _SPACES:
        yield _ends_word_before_mark if after in _PLAIN_MARKS else _ends_word


def allows_word_before(avoided: frozenset[str]) -> Condition:
    def holds(text: str, start: int, stop: int) -> bool:
        if text[start - 1] == "\n":
            if not text[start].islower():
                return HEAD not in avoided
        elif follows_plain_stop(text, start):
            return HEAD not in avoided
        elif text[start - 2 : start] == ", ":
            return "," not in avoided
        elif text[start - 1] == " " and text[start - 2].isalpha():
            word = text[start - _LONGEST_WORD if start > _LONGEST_WORD else 0 : start].rsplit(None, 1)[-1]
            if word.isalpha() and word.isascii():
                return word.lower() not in avoided
        return allows_before(avoided, text, start, word_before)

    return holds


def allows_word_after(avoided: frozenset[str]) -> Condition:
    def holds(text: str, start: int, stop: int) -> bool:
        if word := _PLAIN_WORD_AFTER.match(text, stop):
            return word[1].lower() not in avoided
        return allows_after(avoided, text, stop, word_after)

    return holds


def at_head(text: str, start: int, stop: int) -> bool:
    return starts_sentence(text, start) and not (text[start].islower() and may_continue_line_above(text, start))


def at_end(text: str, start: int, stop: int) -> bool:
    if text[stop] in ".?!" and (text[stop + 1] in "\t\n" or follows_plain_stop(text, stop + 2)):
        return True
    if ends_sentence(text, stop):
        return not may_continue_line_below(text, stop)
    return bool(_CLOSING_COLON.match(text, stop))


def _is_not_in_a_run_of_lines(text: str, start: int, stop: int) -> bool:
    line_stop = text.find("\n", stop)
    if line_stop - start < WRAPPED_WIDTH or text[line_stop - 1] in ".?!\t":
        return True
    return not (opens_line(text, start) and line_around(text, line_stop).rstrip(", \r")[-1:].isalnum())


def _starts_word(text: str, start: int, stop: int) -> bool:
    return _may_cut(text, start) and not (text[start].isalnum() and _is_glued(_GLUED_BEFORE, text, start, text[start]))


def _follows_an_elision(text: str, start: int, stop: int) -> bool:
    """Or else the apostrophe opens a quotation."""
    return text[start - 2].isalpha()


def _ends_word(text: str, start: int, stop: int) -> bool:
    last = text[stop - 1]
    return _may_cut(text, stop) and not (last.isalnum() and _is_glued(_GLUED_AFTER, text, stop, last))


def _ends_word_before_mark(text: str, start: int, stop: int) -> bool:
    return text[stop + 1] in _SPACES or _ends_word(text, start, stop)


def _is_glued(glue: re.Pattern[str], text: str, at: int, letter: str) -> bool:
    return bool(glue.match(text, at)) and not is_unspaced(letter)


def _may_cut(text: str, at: int) -> bool:
    """Within an unspaced script, the segmenter has the last word."""
    return (is_unspaced(text[at - 1]) and is_unspaced(text[at])) or is_boundary(text, at)


def allows_before(avoided: frozenset[str], text: str, start: int, neighbour: Callable[[str, int], str]) -> bool:
    if text[start].islower() and may_continue_line_above(text, start):
        return False
    # At a sentence's edge the neighbour is the mark, not the punctuation there.
    return (HEAD if starts_sentence(text, start) else _folded_word(neighbour(text, start))) not in avoided


def allows_after(avoided: frozenset[str], text: str, stop: int, neighbour: Callable[[str, int], str]) -> bool:
    if at_end(text, stop, stop):
        return END not in avoided
    return not may_continue_line_below(text, stop) and _folded_word(neighbour(text, stop)) not in avoided


_folded_word = lru_cache(maxsize=1 << 15)(fold)
