"""The prose of an XML element, with the inline elements of XLIFF and TMX."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from xml.etree.ElementTree import Element

from paranorm.formats.prose import OPAQUE, Part, Prose, Style, join_parts
from paranorm.formats.xml_elements import LocatedElement
from paranorm.formats.xml_events import Event, escape_text

# These format the text in them. Any other element stands for a placeholder, or for the original file's markup.
_AROUND_PROSE = ("g", "pc", "mrk", "hi")
# These stand for the original file's start and end tags.
_PAIRED_CODES = ("bpt", "ept", "bx", "ex", "sc", "ec", "sm", "em", "it")
_WORD_GOES_ON = re.compile(r"[\dA-Za-zÀ-ӿ]{2}")
_FORBIDDEN_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_OPENS_CODE = re.compile(r"<(?:code|pre|kbd|samp|tt|var)\b", re.IGNORECASE)


def read_element_prose(source: str, element: Element | None) -> Prose | None:
    """Return None unless `element` is a LocatedElement with some text."""
    if not isinstance(element, LocatedElement):
        return None
    events = iter(element.events[1:])
    parts: list[Part] = []
    kinds = set()
    depth = 0
    paired_code: Part | None = None
    # What ends the untranslatable stretch that an empty element or a code has begun.
    awaited: tuple[str, str | None] | None = None
    for kind, name, attributes, start, stop in events:
        if kind in ("text", "cdata"):
            kinds.add(kind)
            if paired_code and parts and _WORD_GOES_ON.match(parts[-1][0][-1] + name[0]):
                parts.append(paired_code)
            paired_code = None
            parts.append((OPAQUE if awaited else name, start, stop))
        elif kind == "open" and name in _AROUND_PROSE and not _is_protected(attributes):
            depth += 1
        elif kind == "open":
            content, stop = _skip_element(events)
            if awaited == (name, attributes.get("startRef")):
                awaited = None
            elif not awaited and name == "sm" and _is_protected(attributes):
                awaited = "em", attributes.get("id")
            elif not awaited and name == "bpt" and _OPENS_CODE.match(content):
                awaited = "ept", None
            paired_code = (OPAQUE, start, stop) if name in _PAIRED_CODES else None
            if not paired_code:
                parts.append((OPAQUE, start, stop))
        elif kind == "close":
            if not depth:
                break
            depth -= 1
        elif name and kind != "comment":
            parts.append((OPAQUE, start, stop))
    return next(join_parts(source, _merge_line_wraps(source, parts), get_text_style(frozenset(kinds))), None)


def _skip_element(events: Iterator[Event]) -> tuple[str, int]:
    """The text of the element that has just been opened, and where it stops."""
    texts, depth, stop = [], 1, 0
    for kind, name, _, _, stop in events:  # noqa: B007
        depth += (kind == "open") - (kind == "close")
        if not depth:
            break
        if kind in ("text", "cdata"):
            texts.append(name)
    return "".join(texts), stop


def _is_protected(attributes: dict[str, str]) -> bool:
    return attributes.get("translate") == "no" or attributes.get("mtype") == "protected"


def _merge_line_wraps(source: str, parts: list[Part]) -> list[Part]:
    """A line end of the file, with the indentation after it, is a wrap. Two are a new paragraph."""
    merged: list[Part] = []
    is_after_wrap = False
    for text, start, stop in parts:
        if is_after_wrap and merged[-1][2] == start and source[start] in " \t":
            indent = len(text) - len(text.lstrip(" \t"))
            merged[-1] = merged[-1][0], merged[-1][1], start + indent
            text, start = text[indent:], start + indent
        if text == "\n" and source[start] != "&":
            merged.append(("\n" if is_after_wrap else " ", start, stop))
            is_after_wrap = True
        elif text:
            merged.append((text, start, stop))
            is_after_wrap = False
    return merged


@cache
def get_text_style(kinds: frozenset[str], escape_markup: Callable[[str], str] = escape_text) -> Style:
    """`kinds` has the kinds of text event in an element. `escape_markup` applies outside CDATA sections."""

    def escape(text: str) -> str | None:
        if _FORBIDDEN_CHARACTER.search(text):
            return None
        if "cdata" not in kinds:
            return escape_markup(text)
        if "text" not in kinds:
            return None if "]]" in text else text
        return text if escape_text(text) == text else None

    return Style(escape)
