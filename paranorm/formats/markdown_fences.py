"""Find the end of a fenced block, which is its closing fence or the end of its list item or block quote."""

import re

_CLOSING_FENCE = re.compile(r"\n([ \t]*+)(`{3,}+|~{3,}+|:{3,}+)(?=[ \t]*+\r?$)", re.MULTILINE)
_LINE = re.compile(r"\n([ \t>]*+)([^\r\n]*+)")
_CONTAINER_MARKER = re.compile(r"[ \t>]*+(?:(?:[-*+:]|\d{1,9}[.)])[ \t]++)*+")
_MAX_LOOKBEHIND_LINES = 100
_MAX_RELATIVE_INDENT = 3


def find_fence_end(source: str, line_start: int, fence: re.Match[str], has_indented_code: bool) -> int:
    """Return the end offset of the block that `fence` opens. `fence` has a group `marker` and ends with its line."""
    marker, prefix = fence["marker"], source[line_start : fence.start()].expandtabs(4)
    max_indent = len(prefix) + _MAX_RELATIVE_INDENT if has_indented_code else len(source)
    if not prefix:
        for closing in _CLOSING_FENCE.finditer(source, fence.end()):
            if closing[2].startswith(marker) and len(closing[1].expandtabs(4)) <= max_indent:
                return closing.end()
        return len(source)
    quote_depth, stop = prefix.count(">"), fence.end()
    min_indent = len(prefix) if prefix.strip(" >") else None
    for line in _LINE.finditer(source, stop):
        indent, text = len(line[1].expandtabs(4)), line[2].rstrip()
        if line[1].count(">") < quote_depth:
            break
        if text and indent < len(prefix) and not quote_depth:
            if min_indent is None:
                min_indent = _find_container_indent(source, line_start, len(prefix))
                if has_indented_code:
                    min_indent = max(min_indent, len(prefix) - _MAX_RELATIVE_INDENT)
            if indent < min_indent:
                break
        stop = line.end()
        is_closing = text.startswith(marker) and not text.strip(marker[0])
        if is_closing and indent <= max_indent and line[1].count(">") == quote_depth:
            break
    return stop


def _find_container_indent(source: str, line_start: int, indent: int) -> int:
    """Return the content column of the nearest line before `line_start` that is indented by less than `indent`."""
    for _ in range(_MAX_LOOKBEHIND_LINES):
        if not line_start:
            return 0
        line_stop, line_start = line_start, source.rfind("\n", 0, line_start - 1) + 1
        line = source[line_start:line_stop].expandtabs(4)
        if line.strip() and len(line) - len(line.lstrip(" ")) < indent:
            marker = _CONTAINER_MARKER.match(line)
            return min(indent, marker.end() if marker else 0)
    return indent
