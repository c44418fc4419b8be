"""CommonMark with GitHub's extensions and the dialects of documentation site generators."""

import re
from collections.abc import Iterator
from functools import partial

from paranorm.formats.html import HEADING, HTML_STYLE
from paranorm.formats.markdown_reader import SPECIAL_CHARACTERS, Styles, build_styles, read_scanned_source, scan_source
from paranorm.formats.markdown_scanner import MarkdownScanner
from paranorm.formats.mdx import MDX
from paranorm.formats.model import Format, Hints, Item

__all__ = ["HEADING", "MARKDOWN"]

_SPECIAL_CHARACTER = re.compile(SPECIAL_CHARACTERS)
# A template engine runs before Markdown, so a backslash does not escape these.
_TEMPLATE_OPENER = re.compile(r"\{[{%#]|<[%?]")
# Python-Markdown and kramdown lack a backslash escape for some of these characters. Every dialect has the entities.
_PORTABLE_ESCAPES = {"<": "&lt;", "&": "&amp;", "~": "&#126;"}
# Python-Markdown and kramdown parse the content of an element with this attribute as Markdown.
_MARKDOWN_ATTRIBUTE = re.compile(r"markdown(?<=\smarkdown)(?:>|=[\"']?(?:1|block|span))")
_EMPHASIS_OR_LINK_CHARACTER = re.compile(r"[\\`*_\[\]]")


def _escape_markdown(entities: dict[str, str], text: str) -> str | None:
    if _TEMPLATE_OPENER.search(text):
        return None
    return _SPECIAL_CHARACTER.sub(lambda match: entities.get(match[0]) or f"\\{match[0]}", text)


def _escape_html_with_markdown(text: str) -> str | None:
    escaped = HTML_STYLE.escape(text)
    return escaped and _EMPHASIS_OR_LINK_CHARACTER.sub(lambda match: f"&#{ord(match[0])};", escaped)


_COMMONMARK_STYLES = build_styles(MarkdownScanner, partial(_escape_markdown, {}))
_DIALECT_STYLES = build_styles(MarkdownScanner, partial(_escape_markdown, _PORTABLE_ESCAPES))
_MARKDOWN_IN_HTML_STYLES = _DIALECT_STYLES._replace(
    html_block=_DIALECT_STYLES.html_block._replace(escape=_escape_html_with_markdown)
)


def _select_styles(scanner: MarkdownScanner) -> Styles:
    source = scanner.source
    if _MARKDOWN_ATTRIBUTE.search(source):
        return _MARKDOWN_IN_HTML_STYLES
    is_commonmark = all(source.startswith(("```", "~~~"), mask.start) for mask in scanner.masked.masks)
    return _COMMONMARK_STYLES if is_commonmark else _DIALECT_STYLES


def _read_markdown(source: str, hints: Hints) -> Iterator[Item]:
    scanner = scan_source(MarkdownScanner, source)
    if scanner.has_docusaurus_import:  # Docusaurus compiles .md files as MDX
        return iter(MDX.read(source, hints))
    return read_scanned_source(scanner, _select_styles(scanner))


MARKDOWN = Format("markdown", _read_markdown)
