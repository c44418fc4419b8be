"""One key of JSON Lines. A changed string is spliced into its line, so nothing else is spelled anew."""

import json
import re
from collections.abc import Iterator
from functools import partial
from json.decoder import scanstring  # type: ignore[attr-defined]
from typing import Any

from paranorm.formats.json_strings import quote_string, split_string
from paranorm.formats.model import Format, FormatError, Hints
from paranorm.formats.offsets import align_spans
from paranorm.formats.prose import Part, Prose, Style

# Numbers are never used, and float takes any number of digits.
_DECODER = json.JSONDecoder(parse_int=float, strict=False)
_BEFORE_TOKEN = re.compile(r"[ \t\r\n\ufeff,:]*")
_CHARACTER = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.|.", re.DOTALL)
_LINE = re.compile(r"[^\n]+")


class JsonKey:
    """`key` may be a path, such as translation.en. Lines where it is missing or no string are left alone."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._path = key.split(".")

    def format(self, offset: int = 0) -> Format:
        """For a source whose records start at `offset`."""
        return Format("jsonl", partial(self._read, offset))

    def _read(self, offset: int, source: str, hints: Hints) -> Iterator[Prose]:
        """A stretch spans its line, since finding the value in it is slow."""
        style = Style(split=self._parts, requote=self._respell)
        for line in _LINE.finditer(source, offset):
            if not (stripped := line[0].strip(" \t\r\ufeff")):
                continue
            try:
                record, stop = _DECODER.raw_decode(stripped)
            except ValueError, RecursionError:
                stop = 0
            if stop != len(stripped):
                raise FormatError(line.start(), "expected JSON Lines, with one whole JSON value on each line")
            value = self._look_up(record)
            if isinstance(value, str):
                yield Prose(value, line.start(), line.end(), style)

    def _value_span(self, line: str) -> tuple[int, int]:
        top = _next_token(line, 0)
        start, stop = _members(line, top).get(self._key, (top, 0))
        for key in () if stop else self._path:
            start, stop = _members(line, start)[key]
        return start, stop

    def _parts(self, source: str, line_start: int, line_stop: int) -> Iterator[Part]:
        start, stop = self._value_span(source[line_start:line_stop])
        return split_string(source, line_start + start, line_start + stop)

    def _respell(self, line: str, old: str, new: str) -> str:
        start, stop = self._value_span(line)
        return line[:start] + _respell_string(line[start:stop], old, new) + line[stop:]

    def _look_up(self, record: Any) -> Any:
        if isinstance(record, dict) and self._key in record:
            return record[self._key]
        for key in self._path:
            record = record.get(key) if isinstance(record, dict) else None
        return record


def _members(line: str, brace: int) -> dict[str, tuple[int, int]]:
    """Where each value of the valid object at line[brace] starts and stops."""
    spans, at = {}, _next_token(line, brace + 1)
    while line[at] != "}":
        key, at = scanstring(line, at + 1, False)
        start = _next_token(line, at)
        spans[key] = start, _DECODER.raw_decode(line, start)[1]
        at = _next_token(line, spans[key][1])
    return spans


def _next_token(line: str, at: int) -> int:
    skipped = _BEFORE_TOKEN.match(line, at)
    return skipped.end() if skipped else at


def _respell_string(raw: str, old: str, new: str) -> str:
    """Characters that stay keep their escapes: \\u00e9, \\/."""
    if raw == quote_string(old):
        return quote_string(new)
    if raw == json.dumps(old):
        return json.dumps(new)
    characters = _CHARACTER.findall(raw[1:-1])
    parts = (
        "".join(characters[old_span]) if is_equal else quote_string(new[new_span])[1:-1]
        for is_equal, old_span, new_span in align_spans(old, new)
    )
    return f'"{"".join(parts)}"'
