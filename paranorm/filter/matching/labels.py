"""Match a program's messages as people read them, and put their placeholders and accelerators back."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from paranorm.filter.matching.patterns import Edit
from paranorm.text.messages import ACCELERATOR_MARKS, BRACKETED_ACCELERATOR, PLACEHOLDER, STAND_IN, find_accelerator

# Every placeholder and accelerator holds one of these.
MARKS = "%{$" + ACCELERATOR_MARKS

_MARK_SET = set(MARKS)
_CELL = re.compile(r"[^\t\r]+")
# Likelier a name from a program than a label's word: Set file_name first
_TWO_WORDS = re.compile(r"(?<= [a-z]{2})_[a-z]{2}|(?<=[a-z]{3})_[a-z]{2}")
_LETTER = re.compile(r"[^\W_]")


class Messages:
    """`text` is the lines of `raw` that have marks, with a stand-in for each placeholder and without accelerators."""

    def __init__(self, raw: str) -> None:
        self.line_starts: set[int] = set()
        # What is not shown and where in `text`, and how far each puts the raw text ahead. Other lines hide as "".
        self._hidden: list[str] = []
        self._offsets: list[int] = []
        self._shifts = [0]
        self._line_stops: list[int] = []
        self._marks_in_use: list[set[str]] = []
        pieces = ["\n"]
        at = 1
        for line_start, line_stop in _marked_lines(raw):
            if marks := list(_marks(raw, line_start, line_stop)):
                self.line_starts.add(line_start)
                self._hide(at - 1, "", line_start - at)
                at = line_start
                for start, stop, shown in marks:
                    pieces += (raw[at:start], shown)
                    self._hide(start, raw[start:stop], stop - start - len(shown))
                    at = stop
                pieces.append(raw[at : line_stop + 1])
                self._line_stops.append(line_stop - self._shifts[-1])
                self._marks_in_use.append(_MARK_SET.intersection("".join([raw[a:b] for a, b, _ in marks])))
                at = line_stop + 1
        self.text = "".join(pieces)

    def raw_edits(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        """Edits of `text` as edits of `raw`, without those that would break a message."""
        for start, stop, new, pattern in edits:
            first, beyond = bisect_left(self._offsets, start), bisect_left(self._offsets, stop)
            restored = None if self._adds_marks(start, stop, new) else self._restore(start, stop, new, first, beyond)
            if restored is not None:
                yield start + self._shifts[first], stop + self._shifts[beyond], restored, pattern

    def _hide(self, raw_offset: int, hidden: str, growth: int) -> None:
        self._hidden.append(hidden)
        self._offsets.append(raw_offset - self._shifts[-1])
        self._shifts.append(self._shifts[-1] + growth)

    def _adds_marks(self, start: int, stop: int, new: str) -> bool:
        """With percent => %, the format "%d percent" would no longer be one."""
        in_use = self._marks_in_use[bisect_left(self._line_stops, start)]
        return any(new.count(mark) > self.text.count(mark, start, stop) for mark in in_use if mark in new)

    def _restore(self, start: int, stop: int, new: str, first: int, beyond: int) -> str | None:
        if first == beyond:
            return new
        placeholders = {}
        for at, hidden in zip(self._offsets[first:beyond], self._hidden[first:beyond], strict=True):
            if hidden in ACCELERATOR_MARKS:
                place = _accelerator_place(self.text[start:stop], at - start, new)
                if place is None:
                    return None
                new = new[:place] + hidden + new[place:]
            elif PLACEHOLDER.fullmatch(hidden):
                placeholders[at] = hidden
            else:
                return None
        spelled = [placeholders.get(at, STAND_IN) for at in range(start, stop) if self.text[at] == STAND_IN]
        return "".join(piece + after for piece, after in zip(new.split(STAND_IN), [*spelled, ""], strict=True))


def _marks(raw: str, line_start: int, line_stop: int) -> Iterator[tuple[int, int, str]]:
    """The span of each mark in order, and what is shown for it."""
    for cell in _CELL.finditer(raw, line_start, line_stop):
        text, offset = cell[0], cell.start()
        spans = [(*found.span(), STAND_IN) for found in PLACEHOLDER.finditer(text) if found[0] != STAND_IN]
        if "_" in text or "&" in text or "~" in text:
            spans = sorted(spans + _accelerators(text, spans))
        for start, stop, shown in spans:
            yield offset + start, offset + stop, shown


def _marked_lines(text: str) -> list[tuple[int, int]]:
    lines = set()
    for mark in MARKS:
        at = text.find(mark)
        while at >= 0:
            stop = text.find("\n", at)
            lines.add((text.rfind("\n", 0, at) + 1, stop))
            at = text.find(mark, stop)
    return sorted(lines)


def _accelerators(label: str, placeholders: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    if placeholders:
        label = PLACEHOLDER.sub(lambda found: STAND_IN * len(found[0]), label)
    if bracketed := BRACKETED_ACCELERATOR.search(label):
        return [(*bracketed.span(), "")]
    at = find_accelerator(label)
    if at is None:
        return []
    # Prose names variables too: Call _open first.
    first_letter = _LETTER.search(label)
    is_sentence = label.rstrip().endswith(".") and not label.rstrip().endswith("...")
    if not first_letter or first_letter[0].islower() or (is_sentence and at > 0):
        return []
    word = label[:at].rpartition(" ")[2]
    return [] if word.islower() and _TWO_WORDS.match(label, at) else [(at, at + 1, "")]


def _accelerator_place(old: str, at: int, new: str) -> int | None:
    """The key stays the same where `new` has its letter, best at the head of a word. Else the word keeps the mark."""
    places = [found.start() for found in _LETTER.finditer(new)]
    heads = [place for place in places if not new[place - 1 : place].strip()]
    if not heads:
        return None
    word = heads[min(old.count(" ", 0, at), len(heads) - 1)]
    choices = heads + sorted(places, key=lambda place: place < word)
    return next((place for place in choices if new[place].lower() == old[at].lower()), word)
