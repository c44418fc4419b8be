"""XLIFF 1.x and 2.x: sources and targets, but no notes and no suggested translations."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from paranorm.formats import po_syntax
from paranorm.formats.inline_codes import CodeNumbering
from paranorm.formats.locales import parse_locale
from paranorm.formats.model import Hints, State, Unit
from paranorm.formats.xliff_filling import Segment, fill_segments
from paranorm.formats.xml_elements import XML_LANG, Record, build_xml_format, get_local_name
from paranorm.formats.xml_prose import read_element_prose
from paranorm.text.languages import base_language

# In these states a target is only a copy of the source, or a suggestion.
_UNTRANSLATED_STATES = ("new", "needs-translation", "initial")
_APPROVED_STATES = ("signed-off", "reviewed", "final")
_SUGGESTION_QUALIFIERS = ("fuzzy-match", "mt-suggestion", "tm-suggestion")
_PLURAL_INDEX = re.compile(r"\[(\d+)\]\Z")


def _read_records(source: str, records: Iterable[Record], hints: Hints) -> Iterator[Unit]:
    gettext_header: dict[str, str] = {}
    for element, inherited, root in records:
        attributes = inherited | element.attrib
        if element.get("restype") == "x-gettext-domain-header":
            gettext_header = po_syntax.parse_header(
                element.findtext("{*}target") or element.findtext("{*}source") or ""
            )
            continue
        key = element.get("resname") or element.get("name") or element.get("id", "")
        is_version_2 = get_local_name(element.tag) == "unit"
        segments = [child for child in element if get_local_name(child.tag) == "segment"] if is_version_2 else [element]
        if not segments:
            yield Unit(key, "", state=State.UNTRANSLATED, source="")
        for segment in segments:
            for unit in _read_segment(source, key, Segment(segment, root), attributes, hints):
                if inherited.get("restype") == "x-gettext-plurals" and (index := _PLURAL_INDEX.search(key)):
                    unit.key, unit.plural = key[: index.start()], index[1]
                    unit.is_extra_form = int(index[1]) not in po_syntax.find_main_forms(gettext_header)
                yield unit


def _read_segment(source: str, key: str, segment: Segment, attributes: dict[str, str], hints: Hints) -> Iterator[Unit]:
    children = {get_local_name(child.tag): child for child in segment.element}
    original, segmented, target = children.get("source"), children.get("seg-source"), children.get("target")
    source_locale = _get_locale(original, parse_locale(attributes.get("source-language") or attributes.get("srcLang")))
    declared = parse_locale(attributes.get("target-language") or attributes.get("trgLang"))
    locale = _get_locale(target, declared) or hints.resolve_locale(None)
    for index, (source_text, text) in enumerate(_split_sentences(original, segmented, target)):
        state = _get_state(segment.element, target, attributes, text)
        unit = Unit(key, text, None, locale, None, state, source=source_text, source_locale=source_locale)
        if hints.needs_spans and not index:
            unit.prose, unit.source_prose = read_element_prose(source, target), read_element_prose(source, original)
            if segmented is not None:  # a copy of the source, which must stay equal to it
                yield Unit(key, source_text, read_element_prose(source, segmented), source_locale, state=state)
            elif not text.strip() or text == source_text:
                unit.node = segment
        yield unit


def _get_state(segment: Element, target: Element | None, attributes: dict[str, str], text: str) -> State:
    target_attributes = {} if target is None else target.attrib
    state, qualifier = (
        target_attributes.get("state") or segment.get("state", ""),
        target_attributes.get("state-qualifier"),
    )
    if attributes.get("translate") == "no":
        return State.UNTRANSLATABLE
    if target is not None and "reject" in f"{state} {qualifier} {segment.get('subState')}":
        return State.REJECTED
    if attributes.get("approved") == "yes" or state in _APPROVED_STATES:
        return State.APPROVED
    if state in _UNTRANSLATED_STATES or not text.strip():
        return State.UNTRANSLATED
    is_suggestion = state != "translated" and qualifier in _SUGGESTION_QUALIFIERS
    return State.UNFINISHED if state.startswith("needs-") or is_suggestion else State.TRANSLATED


def _get_locale(element: Element | None, file_locale: str | None) -> str | None:
    """Return the file's locale, unless the element declares another language altogether."""
    own = None if element is None else parse_locale(element.get(XML_LANG))
    return own if own and base_language(own) != base_language(file_locale or "") else file_locale


def _split_sentences(
    source: Element | None, segmented: Element | None, target: Element | None
) -> list[tuple[str, str]]:
    if segmented is not None and target is not None:
        sources, targets = (
            {mark.get("mid"): mark for mark in side.iter() if mark.get("mtype") == "seg"}
            for side in (segmented, target)
        )
        if sources and targets:
            return [_format_pair(sources.get(mark_id), targets.get(mark_id)) for mark_id in sources | targets]
    return [_format_pair(source, target)]


def _format_pair(source: Element | None, target: Element | None) -> tuple[str, str]:
    numbering = CodeNumbering()
    return numbering.format_text(source), numbering.format_text(target)


XLIFF = build_xml_format("xliff", "xliff", {"trans-unit", "unit"}, _read_records, fill_segments)
