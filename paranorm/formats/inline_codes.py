"""Text with inline codes, such as formatting and variables, as TMX and XLIFF write it."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from paranorm.formats.xml_elements import check_depth, get_local_name

# Marks only annotate the text, and paired codes stand around some. All other inline elements are whole codes.
_MARKS = frozenset({"hi", "mrk", "sm", "em"})
_PAIRED_CODES = frozenset({"g", "pc"})
_CLOSING_CODES = frozenset({"ept", "ex", "ec"})


class _Code(NamedTuple):
    """What a code has in common with its counterpart in a translation: an id, or else its content."""

    id: str | None
    content: str
    closes: bool


type Role = Literal["start", "end", "whole"]


class _Occurrence(NamedTuple):
    """`role` says which part of `element` the code stands for."""

    code: _Code
    element: Element
    role: Role


class CodeNumbering:
    """Formats the texts of one unit. Codes become {1}, {2} in the order of the first, and keep those in the others."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[_Code, int], int] = {}
        # By number, the codes of the last formatted text that had child elements.
        self.last_codes: dict[int, tuple[Element, Role]] = {}

    def format_text(self, element: Element | None) -> str:
        if element is None or not len(element):
            return "" if element is None else element.text or ""
        pieces = list(_split_content(element, {}))
        occurrences = [piece for piece in pieces if isinstance(piece, _Occurrence)]
        numbers = self._assign_numbers([occurrence.code for occurrence in occurrences])
        self.last_codes = {number: (each.element, each.role) for number, each in zip(numbers, occurrences, strict=True)}
        remaining = iter(numbers)
        return "".join(piece if isinstance(piece, str) else f"{{{next(remaining)}}}" for piece in pieces)

    def _assign_numbers(self, codes: list[_Code]) -> list[int]:
        seen: Counter[_Code] = Counter()
        keys = []
        for code in codes:
            seen[code] += 1
            keys.append((code, seen[code]))
        taken = {self._numbers[key] for key in keys if key in self._numbers}
        # A code with no id whose content was translated gets the number of one that is missing.
        vacant = iter([number for (code, _), number in self._numbers.items() if not code.id and number not in taken])
        fresh = count(max(self._numbers.values(), default=0) + 1)
        for key in keys:
            if key not in self._numbers:
                self._numbers[key] = (None if key[0].id else next(vacant, None)) or next(fresh)
        return [self._numbers[key] for key in keys]


def _split_content(element: Element, opened: dict[str | None, _Code], depth: int = 0) -> Iterator[str | _Occurrence]:
    check_depth(depth)
    yield element.text or ""
    for child in element:
        name = get_local_name(child.tag)
        if name in _MARKS:
            if child.get("mtype") != "x-sdl-deleted":  # a tracked change
                yield from _split_content(child, opened, depth + 1)
        elif name == "cp":  # a character that XML cannot hold: a control character, in practice
            yield " "
        else:
            own_id = child.get("x") or child.get("id")
            code = _Code(own_id, "" if own_id else child.text or "", name in _CLOSING_CODES)
            pair = child.get("i") or child.get("startRef") or child.get("rid") or own_id
            if not code.closes:
                opened[pair] = code
            own_code = opened[pair]._replace(closes=True) if code.closes and pair and pair in opened else code
            yield _Occurrence(own_code, child, "start" if name in _PAIRED_CODES else "whole")
            if name in _PAIRED_CODES:
                yield from _split_content(child, opened, depth + 1)
                yield _Occurrence(code._replace(closes=True), child, "end")
        yield child.tail or ""
