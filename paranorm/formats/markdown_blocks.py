"""Mask the block syntax of Markdown dialects: MkDocs, PyMdown, MyST, generic containers and definition lists."""

import re
from functools import cached_property
from typing import NamedTuple

from paranorm.formats.html_masking import BLOCK_SEPARATOR, UNKNOWN_MARKUP, MaskedSource
from paranorm.formats.markdown_directives import TAB_NAMES, TITLED_NAMES, Content, classify_content
from paranorm.formats.markdown_fences import find_fence_end
from paranorm.formats.prose import Span

TAB_LABEL = "links may point at a tab"
LINE_PREFIX = r"(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*+"
# What follows LINE_PREFIX on each line that `BlockScanner.scan_line` may recognize.
BLOCK_START = r"```|~~~|:|///|!!!|\?\?\?|===|-+8<|\*\[|\(\S|%|\+\+\+|<<<"

_FENCE = re.compile(r"(?P<marker>`{3,}+(?![^\n]*`)|~{3,}+|:{3,}+|/{3,}+)(?P<gap>[ \t]*+)(?P<info>[^\r\n]*+)")
_MYST_NAME = re.compile(r"\{(?P<name>[A-Za-z][\w:.-]*+)\}[ \t]*+")
_MYST_OPTIONS = re.compile(
    r"\r?\n[ \t>]*+---++[ \t]*+(?:\r?\n(?![ \t>]*+(?:---|```|:::))[^\r\n]*+)*+\r?\n[ \t>]*+---++"
    r"|(?:\r?\n)?(?:\r?\n(?P<indent>[ \t>]*+):[\w-]++:(?!\S)[^\r\n]*+(?:\r?\n(?P=indent)[ \t]++[^\s:][^\r\n]*+)*+)++"
)
_MYST_SIGN = re.compile(r"(?:```|:::)\{[a-z]|\}`|\)=\r?\n")
_CONTAINER_HEADER = re.compile(
    r"(?P<name>[\w.-]*+)(?:\[(?P<label>.*)\](?:\{[^{}]*+\})?[ \t]*+$|[ \t]*+(?:\{[^{}]*+\}[ \t]*+)?(?P<title>.*))"
)
_PYMDOWN_HEADER = re.compile(r"(?P<name>[\w-]++)[ \t]*+(?:\|[ \t]*+(?P<title>.*))?$")
_ADMONITION = re.compile(
    r"""(?:(?:!!!|\?\?\?\+?)[ ]?[\w-]++(?:[ ]++[\w-]++)*+|(?:!!!|\?\?\?\+?|(?P<tab>===[!+]{0,2}))(?=[ ]++"))
    (?:[ ]++"(?P<title>[^\r\n]*)"[ \t]*+(?![^\r\n])|(?P<rest>[^\r\n]*+))""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r":(?=[ \t]++\S)")
_FIELD_NAME = re.compile(r":\w[\w .*-]{0,80}+:(?!\S)")
# A snippet include, an abbreviation, a MyST target or cell break, a VitePress include, or a leaf directive.
_NON_PROSE_LINE = re.compile(
    r"""-++8<-++[ \t]*+\r?\n(?:(?![ \t]*+-++8<)[^\n]*+\n)*+[ \t]*+-++8<-++(?=[ \t]*+\r?$)
    |(?:-++8<-|\*\[[^\]\n]++\]:|\(\S+\)=(?=[ \t]*+\r?$)|\+\+\+(?=[ ]\{|[ \t]*+\r?$)|<<<[ ]|::[A-Za-z])[^\r\n]*+""",
    re.VERBOSE | re.MULTILINE,
)
_MYST_COMMENT = re.compile(r"%([^\r\n]*+)")
_NEXT_LINE = re.compile(r"(?P<blank_lines>(?:\r?\n[ \t]*+(?=\r?\n))*+)\r?\n(?P<indent>[ \t>]*+)[^\r\n]*+")
_BARE_COLON_FENCE = re.compile(r"^[ \t>]*+:{3,}+[ \t]*+\r?$", re.MULTILINE)


class _OpenBlock(NamedTuple):
    marker_length: int
    start: int
    is_read_only: bool


class BlockScanner:
    """Substitutes CommonMark for each construct: a list item for an indented body, and a heading for a title."""

    def __init__(self, masked: MaskedSource, has_indented_code: bool) -> None:
        self._masked, self._source, self._has_indented_code = masked, masked.source, has_indented_code
        # Maps the offset of each substituted heading that holds a title to its read-only reason, or to None.
        self.titles: dict[int, str | None] = {}
        # The part of the current block's header that follows its title: a closing quote, attributes or options.
        self.pending_suffix: Span | None = None
        self._open_blocks: dict[str, list[_OpenBlock]] = {character: [] for character in "`~:/"}

    def scan_line(self, line_start: int, start: int) -> int | None:
        """Mask the construct at `start`, after the prefix of its line. Return where to resume, or None for none."""
        source, masked = self._source, self._masked
        if fence := _FENCE.match(source, start):
            return self._scan_fence(line_start, fence)
        if self._has_indented_code and (header := _ADMONITION.match(source, start)):
            return self._scan_admonition(header)
        if line := _NON_PROSE_LINE.match(source, start):
            return masked.mask(start, line.end(), BLOCK_SEPARATOR)
        if _DEFINITION.match(source, start):
            masked.mask(start, start + 1, "-")
            fence = _FENCE.match(source, start + 2)
            return (fence and self._scan_fence(line_start, fence)) or start + 1
        if field := _FIELD_NAME.match(source, start):
            return masked.mask(start, field.end())
        if (comment := _MYST_COMMENT.match(source, start)) and self._is_myst:
            return masked.mask_comment(start, comment.end(), comment[1])
        return None

    def close_blocks(self) -> None:
        """End the blocks that are still open at the end of the source."""
        for blocks in self._open_blocks.values():
            while blocks:
                self._close_block(blocks.pop(), len(self._source))

    @cached_property
    def _is_myst(self) -> bool:
        return bool(_MYST_SIGN.search(self._source))

    @cached_property
    def _last_colon_fence_offset(self) -> int:
        return max((fence.start() for fence in _BARE_COLON_FENCE.finditer(self._source)), default=-1)

    def _scan_admonition(self, header: re.Match[str]) -> int:
        group = "rest" if header["title"] is None else "title"
        start, (title_start, title_stop) = header.start(), header.span(group)
        # The content column of the list item is 4, or 3 where `=== "` leaves no room for that.
        substitute = "-   #" if title_start - start > len("-   #") else "-  #"
        reason = TAB_LABEL if header["tab"] else UNKNOWN_MARKUP if group == "rest" else None
        self.titles[start + len(substitute) - 1] = reason
        self._masked.mask(start, title_start, substitute)
        return self._scan_title(title_start, title_stop, header.end())

    def _scan_title(self, start: int, stop: int, header_stop: int) -> int:
        """Leave start:stop to the inline scanner, which masks stop:header_stop when it arrives there."""
        self.pending_suffix = (stop, header_stop) if stop < header_stop else None
        return start

    def _scan_fence(self, line_start: int, fence: re.Match[str]) -> int | None:
        marker, info = fence["marker"], fence["info"].rstrip()
        blocks = self._open_blocks[marker[0]]
        if not info and blocks and blocks[-1].marker_length <= len(marker):
            self._close_block(blocks.pop(), fence.start())
        elif marker[0] == "/" and info:
            return self._scan_pymdown_block(line_start, fence)
        elif self._has_indented_code and (directive := _MYST_NAME.match(self._source, fence.start("info"))):
            return self._scan_myst_directive(line_start, fence, directive)
        elif marker[0] == ":" and info:
            return self._scan_container(line_start, fence)
        elif info.startswith("mdx-code-block") and not self._has_indented_code:
            self._open_block(fence)
        elif marker[0] in "`~":
            return self._mask_code_block(line_start, fence)
        return self._masked.mask(*fence.span(), BLOCK_SEPARATOR)

    def _mask_code_block(self, line_start: int, fence: re.Match[str]) -> int:
        stop = find_fence_end(self._source, line_start, fence, self._has_indented_code)
        return self._masked.mask(fence.start(), stop, BLOCK_SEPARATOR)

    def _scan_myst_directive(self, line_start: int, fence: re.Match[str], directive: re.Match[str]) -> int:
        name = directive["name"].lower()
        content = classify_content(name)
        if content is Content.CODE:
            return self._mask_code_block(line_start, fence)
        self._open_block(fence, is_read_only=content is Content.UNKNOWN)
        options = _MYST_OPTIONS.match(self._source, fence.end())
        title = (directive.end(), fence.end()) if name in TITLED_NAMES or name in TAB_NAMES else None
        return self._scan_header(fence, name, title, options.end() if options else fence.end())

    def _scan_pymdown_block(self, line_start: int, fence: re.Match[str]) -> int | None:
        if not (header := _PYMDOWN_HEADER.match(self._source, *fence.span("info"))):
            return None
        name = header["name"].lower()
        self._open_block(fence, is_read_only=classify_content(name) is not Content.PROSE)
        has_title = header["title"] and name != "html" and not name.endswith("caption")
        options_stop = self._find_options_stop(line_start, fence, allows_blank_lines=False)
        return self._scan_header(fence, name, header.span("title") if has_title else None, options_stop)

    def _scan_container(self, line_start: int, fence: re.Match[str]) -> int:
        header = _CONTAINER_HEADER.match(self._source, *fence.span("info"))
        assert header
        name, group = header["name"].lower(), "title" if header["label"] is None else "label"
        content = classify_content(name)
        is_closed = fence.start() < self._last_colon_fence_offset
        if fence["info"].rstrip().endswith(":::") and "=" in fence["info"]:  # DocFX's :::image source="a.png":::
            return self._masked.mask(*fence.span(), BLOCK_SEPARATOR)
        if content is Content.CODE and is_closed and "." not in name and name != "raw":
            return self._mask_code_block(line_start, fence)
        may_be_mkdocstrings = fence["gap"] and name and not header[group] and self._has_indented_code
        is_container = is_closed and (content is Content.PROSE or "-" in name)  # no Python identifier has a hyphen
        if may_be_mkdocstrings and not is_container:
            stop = self._find_options_stop(line_start, fence, allows_blank_lines=True)
            return self._masked.mask(fence.start(), stop, BLOCK_SEPARATOR)
        self._open_block(fence, is_read_only=is_closed and content is Content.UNKNOWN and name[:1].isalpha())
        has_title = header[group] and (group == "label" or "=" not in header[group])
        return self._scan_header(fence, name, header.span(group) if has_title else None, fence.end())

    def _find_options_stop(self, line_start: int, fence: re.Match[str], *, allows_blank_lines: bool) -> int:
        """Return the end of the YAML lines that follow `fence` and are indented by more than it is."""
        indent, stop = len(self._source[line_start : fence.start()].expandtabs(4)), fence.end()
        while (line := _NEXT_LINE.match(self._source, stop)) and (allows_blank_lines or not line["blank_lines"]):
            if len(line["indent"].expandtabs(4)) < indent + 2 or line["indent"].endswith((">", "> ")):
                break
            stop = line.end()
        return stop

    def _scan_header(self, fence: re.Match[str], name: str, title: Span | None, stop: int) -> int:
        if not title:
            return self._masked.mask(fence.start(), stop, BLOCK_SEPARATOR)
        self.titles[fence.start()] = TAB_LABEL if name in TAB_NAMES else None
        self._masked.mask(fence.start(), title[0], BLOCK_SEPARATOR)
        return self._scan_title(*title, stop)

    def _open_block(self, fence: re.Match[str], *, is_read_only: bool = False) -> None:
        marker = fence["marker"]
        self._open_blocks[marker[0]].append(_OpenBlock(len(marker), fence.start(), is_read_only))

    def _close_block(self, block: _OpenBlock, stop: int) -> None:
        if block.is_read_only:
            self._masked.read_only_spans.append((block.start, stop))
            self._masked.indentable_spans.append((block.start, stop))
