"""Turn a change to prose into edits of its source, which leave the markup and the line ends within it in place."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import Literal, NamedTuple

from paranorm.formats.prose import OPAQUE, WORD_BOUNDARY, Edit, Prose

_LINE_MARKS = re.compile(r"(?:[ \t>#=|:~`*_+-]|\.\.|\d+[.)](?=\s))*(?:[\r\n]|\Z)?")
NOT_PROSE = re.compile(f"[{OPAQUE}{WORD_BOUNDARY}]+")
_REST_OF_WORD = re.compile(rf"[^\s{OPAQUE}{WORD_BOUNDARY}]{{0,40}} ")
_START_OF_WORD = re.compile(rf" [^\s{OPAQUE}{WORD_BOUNDARY}]*\Z")
_LOOSE_EMPHASIS = re.compile(r"[*_~\[][\W_]| [*_~]")
_CONTEXT_CHARACTERS = 80


class UnmappableEditError(Exception):
    """The message says why a change cannot be written."""


class _Barrier(NamedTuple):
    """Source that must stay. A wrap reads as the space at `at`; the others have no width."""

    kind: Literal["wrap", "break", "markup"]
    at: int


class EditBuilder:
    """Takes the changes of one stretch in their order. `storable` spells a text in the file's encoding, if it can."""

    def __init__(self, source: str, prose: Prose, encode_for_file: Callable[[str], str | None] = str) -> None:
        self._source, self._text, self._style, self._storable = source, prose.text, prose.style, encode_for_file
        self.edits: list[Edit] = []
        self._parts = prose.parts(source)
        self._starts = list(accumulate((len(part[0]) for part in self._parts), initial=0))

    def get_source_span(self, start: int, stop: int) -> tuple[int, int]:
        """Where a span of the text, which is not empty, is in the source."""
        return self._get_character_span(start)[0], self._get_character_span(stop - 1)[1]

    def add_change(self, start: int, stop: int, new: str) -> None:
        """Add the edits that make text[start:stop] read as `new`: all of them, or none."""
        olds, news = NOT_PROSE.split(self._text[start:stop]), NOT_PROSE.split(new)
        opaque = NOT_PROSE.findall(self._text, start, stop)
        if NOT_PROSE.findall(new) != opaque:
            raise UnmappableEditError("markup is in the way")
        count = len(self.edits)
        try:
            for old, piece, after in zip(olds, news, [*opaque, ""], strict=True):
                if old != piece:
                    self._edit_around_wraps(*_trim_common_words(start, old, piece))
                start += len(old) + len(after)
        except UnmappableEditError:
            del self.edits[count:]
            raise

    def escape_text(self, new: str) -> str:
        escaped = self._style.escape(new)
        if escaped is None:
            raise UnmappableEditError("the standard cannot be written here")
        if (stored := self._storable(escaped)) is None:
            raise UnmappableEditError("the file's encoding cannot hold the standard")
        return stored

    def _get_character_span(self, at: int) -> tuple[int, int]:
        index = bisect_right(self._starts, at) - 1
        text, start, stop = self._parts[index]
        if len(text) != stop - start:
            return start, stop
        start += at - self._starts[index]
        return start, start + 1

    def _edit_around_wraps(self, start: int, stop: int, new: str) -> None:
        """Where the new wording has no space for a line end, the next space takes it, or else the one before."""
        choices = [(start, stop, new)]
        if any(barrier.kind == "wrap" for barrier in self._find_barriers(start, stop)):
            if after := _REST_OF_WORD.match(self._text, stop):
                choices.append((start, after.end(), new + after[0]))
            if before := _START_OF_WORD.search(self._text, max(0, start - _CONTEXT_CHARACTERS), start):
                choices.append((before.start(), stop, before[0] + new))
        count = len(self.edits)
        for choice in choices[:-1]:
            try:
                return self._edit_between_barriers(*choice)
            except UnmappableEditError:
                del self.edits[count:]
        return self._edit_between_barriers(*choices[-1])

    def _find_barriers(self, start: int, stop: int) -> Iterator[_Barrier]:
        index = bisect_right(self._starts, start) - 1
        while (at := self._starts[index]) < stop:
            text, source_start, source_stop = self._parts[index]
            if at > start and self._parts[index - 1][2] != source_start:
                yield _Barrier("markup", at)
            if not text:
                yield _Barrier("break", at)
            elif text == " " and self._source[source_start:source_stop].strip(" \t"):
                yield _Barrier("wrap", at)
            index += 1

    def _edit_between_barriers(self, start: int, stop: int, new: str) -> None:
        old = self._text[start:stop]
        old_at = new_at = 0
        for kind, at in self._find_barriers(start, stop):
            cut = _map_barrier_offset(kind, at - start, old, new)
            if cut < new_at:
                raise UnmappableEditError("a line end is in the way")
            self._add_edit(start + old_at, at, new[new_at:cut])
            old_at, new_at = at - start + (kind == "wrap"), cut + (kind == "wrap")
        self._add_edit(start + old_at, stop, new[new_at:])

    def _add_edit(self, start: int, stop: int, new: str) -> None:
        if self._text[start:stop] == new:
            return
        if start == stop:
            raise UnmappableEditError("markup is in the way")
        edit = (*self.get_source_span(start, stop), self.escape_text(new))
        if self.edits and edit[0] < self.edits[-1][1]:
            raise UnmappableEditError("a line end is in the way")
        if self._style.has_line_marks and self._changes_structure(*edit):
            raise UnmappableEditError("it would change the markup")
        self.edits.append(edit)

    def _changes_structure(self, start: int, stop: int, new: str) -> bool:
        """Whether a line would turn blank or into a list item or the like, or emphasis would lose its word."""
        source, near = self._source, max(0, start - _CONTEXT_CHARACTERS)
        recent = [(a - near, b - near, text) for a, b, text in self.edits[-_CONTEXT_CHARACTERS:] if a >= near]
        before, after = (
            apply_edits(source[near:start], recent).rpartition("\n")[2],
            source[stop : stop + _CONTEXT_CHARACTERS],
        )
        if not new and _LOOSE_EMPHASIS.match(before[-1:] + after[:1]):
            return True
        old_marks, new_marks = (_LINE_MARKS.match(before + text + after) for text in (source[start:stop], new))
        return (old_marks and old_marks[0]) != (new_marks and new_marks[0])


def _trim_common_words(start: int, old: str, new: str) -> tuple[int, int, str]:
    """Without the words that both begin or end with, as long as each keeps one."""
    olds, news = old.split(" "), new.split(" ")
    stop = start + len(old)
    while min(len(olds), len(news)) > 1 and olds[-1] == news[-1]:
        stop -= len(olds.pop()) + 1
        news.pop()
    same = 0
    while same + 1 < min(len(olds), len(news)) and olds[same] == news[same]:
        start += len(olds[same]) + 1
        same += 1
    if start == stop:  # an insertion needs a character to take the place of
        return stop - len(" ".join(olds)), stop, " ".join(news)
    return start, stop, " ".join(news[same:])


def _map_barrier_offset(kind: str, at: int, old: str, new: str) -> int:
    """Where in `new` an obstacle goes that is at old[at]: beside the space after as many words."""
    spaces = [match.start() for match in re.finditer(" ", new)]
    is_after_space = kind != "wrap" and old[at - 1] == " "
    words_before = old.count(" ", 0, at - is_after_space)
    if spaces and (is_after_space or old[at] == " "):
        # Emphasis and links stay on their words, which only an article or an equal number of words makes sure of.
        if kind != "markup" or not words_before or len(spaces) == old.count(" "):
            return spaces[min(words_before, len(spaces) - 1)] + is_after_space
    elif kind == "break":
        return min(at, len(new) - (len(new) > 1))
    raise UnmappableEditError("a line end is in the way" if kind == "wrap" else "markup is in the way")


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits come in order and apart."""
    pieces: list[str] = []
    at = 0
    for start, stop, replacement in edits:
        pieces += (text[at:start], replacement)
        at = stop
    return "".join(pieces) + text[at:]
