"""Write suggestions into the untranslated segments of an XLIFF file, with a state that asks for review."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, cast
from xml.etree.ElementTree import Element

from paranorm.formats.inline_codes import CodeNumbering
from paranorm.formats.model import FormatError, Suggestion, Unit
from paranorm.formats.prose import Edit
from paranorm.formats.xml_elements import LocatedElement
from paranorm.formats.xml_events import Event, escape_text, parse_events

if TYPE_CHECKING:
    from paranorm.formats.document import Document

_CODE = re.compile(r"\{(\d+)\}")
_TAG_PREFIX = re.compile(r"<([\w.-]+:)?[\w.-]+")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")


class Segment(NamedTuple):
    """A trans-unit of version 1, or a segment of version 2."""

    element: Element
    root: Element


def fill_segments(
    document: Document, units: Sequence[Unit], suggestions: Sequence[Suggestion | None], locale: str
) -> tuple[list[Edit], int]:
    pairs = zip(units, suggestions, strict=True)
    groups = [
        edits for unit, suggestion in pairs if suggestion and (edits := _fill_segment(document, unit, suggestion))
    ]
    edits = [edit for group in groups for edit in group]
    if groups and "srcLang" in (root := units[0].node.root).attrib and "trgLang" not in root.attrib:
        edits.append(_set_attributes(document.source, root.events[0], {"trgLang": locale}))  # version 2 requires it
    return edits, len(groups)


def _fill_segment(document: Document, unit: Unit, suggestion: Suggestion) -> list[Edit]:
    source, segment = document.source, unit.node.element
    original, target = segment.find("source"), segment.find("target")
    content = _build_content(document, original, suggestion.text)
    if content is None:
        return []
    tag = f"{_match_tag(source, original.events[0])[1] or ''}target"
    if segment.tag == "segment":
        edits = [_set_attributes(source, segment.events[0], {"state": "initial", "subState": "paranorm:needs-review"})]
        attributes = {}
    else:
        qualifier = "leveraged-tm" if suggestion.is_exact else "fuzzy-match"
        edits, attributes = [], {"state": "needs-review-translation", "state-qualifier": qualifier}
    if target is not None:
        start, _, opening = _set_attributes(source, target.events[0], attributes)
        return [*edits, (start, target.events[-1].stop, f"{opening[:-1].removesuffix('/')}>{content}</{tag}>")]
    before, end = source[segment.events[0].stop : original.events[0].start], original.events[-1].stop
    indent = before[len(before.rstrip()) :]
    return [*edits, (end, end, f"{indent}<{tag}{_format_attributes(attributes)}>{content}</{tag}>")]


def _build_content(document: Document, original: LocatedElement, text: str) -> str | None:
    """Return `text` as XML with the inline codes of `original`, or None unless it has each of them once."""
    escaped, numbering = document.encode_for_file(escape_text(text)), CodeNumbering()
    numbering.format_text(original)
    if any(each.get("mtype") == "protected" or each.get("translate") == "no" for each in original.iter()):
        return None  # the memory does not record which part of a translation is protected
    if not escaped or not numbering.last_codes:
        return escaped
    if sorted(map(int, _CODE.findall(escaped))) != sorted(numbering.last_codes):
        return None

    def get_markup(match: re.Match[str]) -> str:
        element, role = numbering.last_codes[int(match[1])]
        events = cast(LocatedElement, element).events
        return document.source[events[-1 if role == "end" else 0].start : events[0 if role == "start" else -1].stop]

    content = _CODE.sub(get_markup, escaped)
    try:
        list(parse_events(f"<target>{content}</target>"))
    except FormatError:  # the translation has the two ends of a code in the wrong order
        return None
    return content


def _set_attributes(source: str, opening: Event, attributes: dict[str, str]) -> Edit:
    tag = _match_tag(source, opening)
    rest = _ATTRIBUTE.sub(lambda match: "" if match[1] in attributes else match[0], source[tag.end() : opening.stop])
    return opening.start, opening.stop, tag[0] + _format_attributes(attributes) + rest


def _match_tag(source: str, opening: Event) -> re.Match[str]:
    match = _TAG_PREFIX.match(source, opening.start)
    assert match
    return match


def _format_attributes(attributes: dict[str, str]) -> str:
    return "".join(f' {name}="{value}"' for name, value in attributes.items())
