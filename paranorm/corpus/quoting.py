"""Tell whether the quotes in tab-separated lines are text, or were put there by a spreadsheet."""

import re
from collections import Counter

import pyarrow
import pyarrow.compute as pc

_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"((?:[^"]++|"")*+)"(?![^\t\r\n])')
_OPEN_CELL = re.compile(r'(?<![^\t\r\n])"(?:[^"\t]++|"")*+\Z')
_STRAY_OPENING = re.compile(r'(?<![^\t\r\n])"')


def is_quoted(lines: pyarrow.StringArray) -> bool | None:
    """Whether a spreadsheet quoted these tab-separated lines, or their quotes are text. None if they do not show it."""
    has_quote = pc.match_substring(lines, '"')
    text = "".join(lines.filter(has_quote).to_pylist())
    if not text:
        return None
    cells = _QUOTED_CELL.findall(text)
    rest = _QUOTED_CELL.sub("", text)
    if len(cells) > 10:
        rest = _OPEN_CELL.sub("", rest)  # the block may end inside a cell
    if any("\n" in cell for cell in cells):
        plain = lines.filter(pc.invert(has_quote))[:1000].to_pylist()
        return not _STRAY_OPENING.search(rest) and _mends_rows(text, rest, plain)
    if '"' in rest:
        return False
    if any('""' in cell or "\t" in cell for cell in cells):
        return True
    unquoted = rest + "".join(lines.filter(pc.invert(has_quote))[:1000].to_pylist())
    if not any(map(str.isalpha, unquoted)):
        return True
    # Excel quotes the cells that have a comma, and only those.
    return True if "," not in unquoted and all("," in cell for cell in cells) else None


def _mends_rows(text: str, emptied: str, other_lines: list[str]) -> bool:
    """Whether lines of the wrong width become rows of the usual one, once the quoted cells are emptied.

    Two stray quotes look like one cell of many lines too, but they leave every line its tabs.
    """
    lines, rows = ([line.count("\t") for line in some.split("\n")[:-1]] for some in (text, emptied))
    others = [line.count("\t") for line in other_lines if "\t" in line]
    if not others and len(set(lines)) == 1:
        return False
    widths = Counter(others or rows).most_common(1)
    return any(lines.count(usual) < len(lines) and rows.count(usual) > len(rows) / 2 for usual, _ in widths)
