"""Plain text: each line is prose."""

from collections.abc import Iterator

from paranorm.formats.model import Format, Hints
from paranorm.formats.prose import Prose, Style

_STYLE = Style(requote=lambda piece, old, new: new)


def _read(source: str, hints: Hints) -> Iterator[Prose]:
    start = 0
    for line in source.removesuffix("\n").split("\n") if source else ():
        text = line.removesuffix("\r")
        yield Prose(text, start, start + len(text), _STYLE)
        start += len(line) + 1


TEXT = Format("text", _read, has_whole_texts=False)
