"""Comments that turn the filter off: for a stretch, with `paranorm: off` and `on`, or for a line, with `ignore`."""

import re
from collections.abc import Iterable, Iterator
from operator import attrgetter

from paranorm.formats.prose import Comment, Prose, Span

_DIRECTIVE = re.compile(r"\s*paranorm\b[\s:-]*(off|on|ignore)\b", re.IGNORECASE)
_NEXT_LINE = re.compile(r"\s*[^\n]*")


def apply_suppressions(source: str, items: Iterable[Prose | Comment]) -> Iterator[Prose]:
    """The prose, opaque where it is switched off."""
    if not re.search("paranorm", source, re.IGNORECASE):
        return (item for item in items if isinstance(item, Prose))
    items = list(items)
    comments = sorted((item for item in items if isinstance(item, Comment)), key=attrgetter("start"))
    spans = _merge_spans(_find_suppressed_spans(source, comments))
    return (item.mask_source_spans(source, spans) for item in items if isinstance(item, Prose))


def _find_suppressed_spans(source: str, comments: Iterable[Comment]) -> Iterator[Span]:
    off_since = None
    for comment in comments:
        directive = _DIRECTIVE.match(comment.text)
        word = directive and directive[1].lower()
        if word == "ignore":
            yield comment.entry or _find_ignored_line(source, comment)
        elif word == "off" and off_since is None:
            off_since = comment.start
        elif word == "on" and off_since is not None:
            yield off_since, comment.start
            off_since = None
    if off_since is not None:
        yield off_since, len(source)


def _find_ignored_line(source: str, comment: Comment) -> Span:
    """The comment's own line or, if it is alone there, the next that is not blank."""
    start = source.rfind("\n", 0, comment.start) + 1
    stop = source.find("\n", comment.stop - 1) + 1 or len(source)
    is_alone = not (source[start : comment.start] + source[comment.stop : stop]).strip(" \t\r\n>")
    following = _NEXT_LINE.match(source, stop)
    return start, following.end() if is_alone and following else stop


def _merge_spans(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
