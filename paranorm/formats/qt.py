"""Qt Linguist .ts catalogs. Translations are rewritten; a source text is only reported."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from paranorm.formats.locales import parse_locale
from paranorm.formats.model import Hints, State, Syntax, Unit
from paranorm.formats.prose import OPAQUE, Part, Prose, Style
from paranorm.formats.xml_elements import LocatedElement, Record, build_xml_format
from paranorm.formats.xml_prose import get_text_style

_BYTE_VALUE = re.compile(r"x([0-9a-fA-F]{1,6})|([0-9]{1,7})")
# lupdate writes quotation marks as entities, and would otherwise change the line again.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;"})
_SOURCE_STYLE = Style(read_only_reason="a source text is a key into the program")


def _read_records(source: str, records: Iterable[Record], hints: Hints) -> Iterator[Unit]:
    context_name = ""
    locales = None
    for element, _, root in records:
        if element.tag == "name":
            context_name = _read_text(element)
            continue
        locales = locales or (
            hints.resolve_locale(parse_locale(root.get("language"))),
            parse_locale(root.get("sourcelanguage")),
        )
        yield from _read_message(element, context_name, *locales)


def _read_message(message: Element, context_name: str, locale: str | None, source_locale: str | None) -> Iterator[Unit]:
    original, translation = message.find("source"), message.find("translation")
    source_text, comment = _read_text(original), _read_text(message.find("comment"))
    key = message.get("id") or source_text
    context = f"{context_name}|{comment}" if comment else context_name or None
    if translation is None:
        translation = Element("translation")
    translation_type = translation.get("type")
    forms = translation.findall("numerusform")
    source_prose = _read_prose(original, _SOURCE_STYLE)
    for form_index, form in enumerate(forms or [translation]):
        for variant_index, variant in enumerate(form.findall("lengthvariant") or [form]):
            text = _read_text(variant)
            yield Unit(
                f"{key}.{variant_index}" if variant_index else key,
                text,
                _read_prose(variant),
                locale,
                str(form_index) if forms else None,
                _get_state(translation_type, text),
                Syntax.QT,
                context,
                source_text or None,
                source_locale,
                source_prose,
                is_extra_form=form_index < len(forms) - 1 or variant_index > 0,
            )
            source_prose = None


def _get_state(translation_type: str | None, text: str) -> State:
    if translation_type in ("vanished", "obsolete"):
        return State.OBSOLETE
    if not text.strip():
        return State.UNTRANSLATED
    return State.UNFINISHED if translation_type == "unfinished" else State.TRANSLATED


def _read_text(element: Element | None) -> str:
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    return (element.text or "") + "".join(
        _decode_byte(child.get("value", "")) + (child.tail or "") for child in element
    )


def _decode_byte(value: str) -> str:
    """A <byte> holds a character that XML forbids, as a decimal or hexadecimal `value`."""
    if not (match := _BYTE_VALUE.fullmatch(value)):
        return ""
    code = int(match[1], 16) if match[1] else int(match[2])
    return chr(code) if code < 0xD800 or 0xE000 <= code <= 0x10FFFF else "\ufffd"


def _read_prose(element: Element | None, style: Style | None = None) -> Prose | None:
    """White space is significant, so a line end is not a wrap. Child elements and custom entities are opaque."""
    if not isinstance(element, LocatedElement):
        return None
    parts: list[Part] = []
    kinds = set()
    depth = 0
    for kind, text, _, start, stop in element.events[1:-1]:
        if kind in ("text", "cdata") and not depth:
            kinds.add(kind)
            parts.append((text, start, stop))
        elif kind in ("open", "other") and text and not depth:
            parts.append((OPAQUE, start, stop))
        depth += (kind == "open") - (kind == "close")
    if not parts:
        return None
    style = style or get_text_style(frozenset(kinds), _escape_text)
    return Prose("".join([part[0] for part in parts]), parts[0][1], parts[-1][2], style, parts)


def _escape_text(text: str) -> str:
    return text.translate(_ENTITIES)


QT = build_xml_format("qt", "TS", {"name", "message"}, _read_records)
