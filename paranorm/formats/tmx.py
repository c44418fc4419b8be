"""TMX translation memories. The first variant of a `tu` is the source of the others."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from paranorm.errors import ParanormError
from paranorm.formats.inline_codes import CodeNumbering
from paranorm.formats.locales import UNDETERMINED, parse_locale
from paranorm.formats.model import Hints, Unit
from paranorm.formats.xml_elements import XML_LANG, Record, build_xml_format
from paranorm.formats.xml_prose import read_element_prose


def _read_records(source: str, records: Iterable[Record], hints: Hints) -> Iterator[Unit]:
    original_label = ""
    for index, (element, _, _) in enumerate(records):
        if element.tag.endswith("header"):
            original_label = element.get("srclang", "")
            continue
        first = numbering = None
        variants = [variant for variant in (element, *element) if variant.tag.endswith("tuv")]
        for variant in variants:
            unit = Unit(str(index), "", None, parse_locale(_get_label(variant, hints)))
            for segment in variant:
                if segment.tag.endswith("seg"):
                    if len(segment):
                        numbering = numbering or _number_codes(variants, element.get("srclang", original_label), hints)
                        unit.text = numbering.format_text(segment)
                    else:
                        unit.text = segment.text or ""
                    if hints.needs_spans:
                        unit.prose = read_element_prose(source, segment)
            if first:
                unit.source, unit.source_locale = first.text, first.locale
                unit.source_prose, first.prose = first.prose, None
            elif len(variants) > 1:
                first = unit
                continue
            yield unit


def _get_label(variant: Element, hints: Hints) -> str:
    label = variant.get(XML_LANG) or variant.get("lang")
    if not (label or hints.needs_spans):
        raise ParanormError(f"the tuv of {''.join(variant.itertext()).strip()[:40]!r} has no xml:lang")
    return label or UNDETERMINED


def _number_codes(variants: list[Element], original_label: str, hints: Hints) -> CodeNumbering:
    """Codes are numbered in the order of the original, wherever in the unit that stands."""
    numbering = CodeNumbering()
    if _get_label(variants[0], hints).lower() != original_label.lower():
        for variant in variants:
            if _get_label(variant, hints).lower() == original_label.lower():
                numbering.format_text(variant.find("{*}seg"))
    return numbering


TMX = build_xml_format("tmx", "tmx", {"header", "tu", "tuv"}, _read_records)
