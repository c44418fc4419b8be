"""The strings of JSON, in a message file or in JSON Lines."""

import json
import re
from collections.abc import Iterator

from paranorm.formats.prose import Part, decode_parts

_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
quote_string = json.JSONEncoder(ensure_ascii=False).encode


def unquote_string(raw: str) -> str:
    return str(json.loads(raw, strict=False)) if "\\" in raw else raw[1:-1]


def split_string(source: str, start: int, stop: int) -> Iterator[Part]:
    """The span includes the quotes."""
    return decode_parts(source, start + 1, stop - 1, _ESCAPE, lambda escape: unquote_string(f'"{escape}"'))
