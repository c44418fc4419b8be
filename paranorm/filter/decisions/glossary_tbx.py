"""Read TBX v2 and v3 glossaries, and write TBX v2 in the layout that Weblate uses."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from paranorm.errors import ParanormError
from paranorm.filter.decisions.glossary_entries import (
    Entry,
    find_path_language,
    parse_flags,
    parse_language,
    parse_status,
    resolve_target_language,
)
from paranorm.text.codes import matching
from paranorm.text.languages import base_language, standard_code

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CONCEPT_TAGS = ("termEntry", "conceptEntry")
_LANGUAGE_TAGS = ("langSet", "langSec")
_TERM_TAGS = ("tig", "ntig", "termSec")
_STATUS_TYPES = ("administrativestatus", "normativeauthorization", "usagestatus")
_STATUS_BY_ACTION = {"term": "preferred", "allow": "admitted", "forbid": "deprecated"}
# translate-toolkit writes xx where the target language is not set.
_PLACEHOLDER_LANGUAGES = ("", "xx", "und")
_INVALID_XML_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="{source_lang}">
  <martifHeader><fileDesc><sourceDesc><p>paranorm</p></sourceDesc></fileDesc></martifHeader>
  <text><body>
{concepts}  </body></text>
</martif>
"""


def read_tbx(path: Path, default_lang: str | None) -> list[Entry]:
    """Return the entries of the TBX file at `path`. `default_lang` is for sections that declare no language."""
    root = _parse_tree(path)
    if root.tag not in ("martif", "tbx"):
        raise ParanormError(f"{path}: expected the TBX root element martif or tbx, but found {root.tag}")
    concepts = [element for element in root.iter() if element.tag in _CONCEPT_TAGS]
    try:
        langs = {
            section: _get_language(section, path, default_lang)
            for concept in concepts
            for section in concept
            if section.tag in _LANGUAGE_TAGS
        }
        if not langs:
            return []
        source_lang = _select_source_language(root, list(dict.fromkeys(langs.values())), path)
    except ParanormError as error:
        raise ParanormError(f"{path}: {error}") from None
    return [entry for concept in concepts for entry in _read_concept(concept, langs, source_lang)]


def list_tbx_remarks(path: Path) -> set[str]:
    """Return the texts of the concepts that are neither terms nor statuses, such as definitions and notes."""
    root = _parse_tree(path)
    elements = (element for concept in root.iter() if concept.tag in _CONCEPT_TAGS for element in concept.iter())
    texts = (each.text or "" for each in elements if each.tag != "term" and _get_type(each) not in _STATUS_TYPES)
    return set(filter(None, map(str.strip, texts)))


def format_tbx(entries: Sequence[Entry], source_lang: str) -> str:
    """Each translation has its own termEntry, since Weblate's forbidden flag applies to a whole termEntry."""
    concepts = []
    for source, translation, lang, action in entries:
        if lang == source_lang:
            raise ParanormError(f"{lang} is both the source and a target language: give another --source-lang")
        if _INVALID_XML_CHARACTER.search(source + translation):
            raise ParanormError(f"the term {source!r} => {translation!r} has a control character that XML forbids")
        flags = ' weblate-flags="forbidden"' if action == "forbid" else ""
        status = f'<termNote type="administrativeStatus">{_STATUS_BY_ACTION[action or "term"]}Term-admn-sts</termNote>'
        concepts.append(
            f"    <termEntry{flags}>"
            f'<langSet xml:lang="{source_lang}"><tig><term>{escape(source)}</term></tig></langSet>'
            f'<langSet xml:lang="{lang}"><tig><term>{escape(translation)}</term>{status}</tig></langSet></termEntry>\n'
        )
    return _DOCUMENT.format(source_lang=source_lang, concepts="".join(concepts))


def _parse_tree(path: Path) -> Element:
    """Return the root element, with the namespace removed from each tag."""
    try:
        root = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise ParanormError(f"{path}: expected TBX, but the XML cannot be parsed ({error})") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _get_language(section: Element, path: Path, default_lang: str | None) -> str:
    label = section.get(_XML_LANG, section.get("lang", "")).strip()
    if label in _PLACEHOLDER_LANGUAGES:
        return resolve_target_language(path, default_lang)
    return parse_language(label) or standard_code(label.partition("@")[0])


def _select_source_language(root: Element, langs: list[str], path: Path) -> str:
    """Return the language of `root` if it has terms, or else the first of `langs`."""
    if len(langs) == 1:
        raise ParanormError(f"expected a source and a target language, but all terms are in {langs[0]}")
    # Weblate names a file after its target language, and may declare en on the root whatever the source is.
    if len(langs) == 2 and find_path_language(path) == langs[1]:
        return langs[0]
    declared = parse_language(root.get(_XML_LANG, "")) or ""
    candidates = [declared] if declared in langs else matching(declared, langs)
    return (candidates or matching(base_language(declared), langs) or langs)[0]


def _read_concept(concept: Element, langs: dict[Element, str], source_lang: str) -> Iterator[Entry]:
    flags = parse_flags(concept.get("weblate-flags", ""))
    is_untranslatable = "read-only" in flags or any(
        _get_type(element) in ("translationneeded", "translationnote") and _get_text(element).lower() == "no"
        for element in concept.iter()
    )
    concept_action = "forbid" if "forbidden" in flags else _find_action(concept)
    sections = [section for section in concept if section in langs]
    sources = [
        source
        for section in sections
        if langs[section] == source_lang
        for source, action in _read_terms(section)
        if action != "forbid"
    ]
    for source in sources:
        if is_untranslatable and concept_action != "forbid":
            target_langs = (lang for lang in dict.fromkeys(langs.values()) if lang != source_lang)
            yield from (Entry(source, source, lang, "term") for lang in target_langs)
            continue
        for section in sections:
            for translation, action in _read_terms(section) if langs[section] != source_lang else ():
                action = "forbid" if concept_action == "forbid" else action or concept_action
                yield Entry(source, translation, langs[section], action)


def _read_terms(section: Element) -> Iterator[tuple[str, str | None]]:
    """Yield each non-empty term of a language section, with the action for its status."""
    for group in section:
        if group.tag in _TERM_TAGS and (term := group.find(".//term")) is not None and (text := _get_text(term)):
            yield text, _find_action(group) or _find_action(section)


def _find_action(scope: Element) -> str | None:
    """Return the action for the status of `scope` itself, without the language sections and terms nested in it."""
    for child in scope:
        for element in () if child.tag in (*_LANGUAGE_TAGS, *_TERM_TAGS) else child.iter():
            if _get_type(element) in _STATUS_TYPES:
                return parse_status(_get_text(element))
    return None


def _get_type(element: Element) -> str:
    """A data category is the type attribute in the DCA style of TBX, and the tag in the DCT style."""
    return element.get("type", element.tag).replace(" ", "").lower()


def _get_text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
