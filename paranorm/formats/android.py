"""Android string resources, decoded as aapt2 does: XML first, and then quotes, escapes and white space."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import PurePath
from xml.etree.ElementTree import Element

from paranorm.formats.locales import parse_locale
from paranorm.formats.messages import decode_utf16_escapes, detect_printf_syntax
from paranorm.formats.model import Hints, State, Unit
from paranorm.formats.prose import OPAQUE, Part, Prose, Span
from paranorm.formats.xml_elements import LocatedElement, Record, build_xml_format, check_depth, get_local_name
from paranorm.formats.xml_prose import get_text_style

# Stands for a styling tag in undecoded text. XML cannot contain this character.
_TAG = "\0"
_WHITE_SPACE = " \t\r\n"
_TOKEN = re.compile(
    r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\[^\0]?"
    r'|["\0]|[ \t\r\n]+|[^\\"\0 \t\r\n]+'
)
_NEEDS_DECODING = re.compile(r'[\\"\0\t\r\n]|  ')
_CONTROL_CHARACTERS = {"n": "\n", "t": "\t"}
_NEEDS_ESCAPE = re.compile(r"""[\\'"\0-\x1f]|\A[@?]|(?<= ) """)
_SHORT_ESCAPES = {"\n": "\\n", "\t": "\\t"} | {character: f"\\{character}" for character in "\\'\"@?"}
_REFERENCE = re.compile(r"@(?:null|empty|[+*]?(?:[\w.]+:)?\w+/[\w.]+)|\?(?:[\w.]+:)?(?:\w+/)?[\w.]+", re.ASCII)
_REFERENCE_START = re.compile(r"(?:\A|[>\[])\s*+[@?]")
# The content of xliff:g is not translated, and that of the others is code.
_PROTECTED_ELEMENTS = ("g", "code", "tt")
_TOOLS_LOCALE = ("{http://schemas.android.com/tools}locale", "tools:locale")


def _read_records(source: str, records: Iterable[Record], hints: Hints) -> Iterator[Unit]:
    path_locale = hints.resolve_locale(None)
    is_untranslatable_file = PurePath(hints.path).name.startswith("donottranslate")
    for element, inherited, root in records:
        # tools:locale describes the default directory. The runtime goes by the qualifier of any other.
        declared = root.get(_TOOLS_LOCALE[0]) or root.get(_TOOLS_LOCALE[1])
        locale = path_locale or (hints.resolve_locale(parse_locale(declared)) if declared else None)
        values = [(key, plural, item, *_read_value(item)) for key, plural, item in _list_values(element)]
        # Every form of a plural gets the same arguments, whether or not it shows them.
        plural_syntax = detect_printf_syntax([text for _, plural, _, text, _ in values if plural])
        for key, plural, item, text, is_reference in values:
            attributes = inherited | element.attrib | item.attrib
            unit = Unit(key, text, None, locale, plural)
            if (product := element.get("product")) != "default":
                unit.context = product
            is_formatted = attributes.get("formatted") != "false"
            if is_formatted:
                unit.syntax = plural_syntax or detect_printf_syntax([text])
            if is_reference or is_untranslatable_file or attributes.get("translatable") == "false":
                unit.state = State.UNTRANSLATABLE
            elif not text.strip():
                unit.state = State.UNTRANSLATED
            elif isinstance(item, LocatedElement):
                unit.prose = _read_prose(item, limits_percent_signs=is_formatted and not unit.syntax)
            yield unit


def _list_values(resource: Element) -> Iterator[tuple[str, str | None, Element]]:
    """Yield the key, the plural category and the element of each string in `resource`."""
    kind, name = get_local_name(resource.tag), resource.get("name")
    if not name:
        return
    if kind == "string" or (kind == "item" and resource.get("type") == "string"):
        yield name, None, resource
    elif kind != "item":
        for index, item in enumerate(child for child in resource if get_local_name(child.tag) == "item"):
            yield (name, item.get("quantity"), item) if kind == "plurals" else (f"{name}.{index}", None, item)


def _read_value(element: Element) -> tuple[str, bool]:
    """Return the decoded text with its styling tags, and whether it is a reference to another resource."""
    tags: list[str] = []
    raw = ("".join(_flatten_element(element, tags)) if len(element) else element.text or "").strip(_WHITE_SPACE)
    if not _NEEDS_DECODING.search(raw):
        return raw, bool(_REFERENCE.fullmatch(raw))
    remaining_tags = iter(tags)
    return "".join(
        [next(remaining_tags) if raw[start] == _TAG else text for text, start, _ in _decode_value(raw)]
    ), False


def _flatten_element(element: Element, tags: list[str], depth: int = 1) -> Iterator[str]:
    """Yield the content of `element` with _TAG for each styling tag, and append that tag to `tags`."""
    check_depth(depth)
    yield element.text or ""
    for child in element:
        name = get_local_name(child.tag)
        if name == "g":
            yield from _flatten_element(child, tags, depth + 1)
        else:
            attributes = "".join(
                f' {get_local_name(key).rpartition(":")[2]}="{value}"'
                for key, value in child.items()
                if not key.startswith("xmlns")
            )
            is_empty = not (child.text or len(child))
            tags.append(f"<{name}{attributes}{'/' * is_empty}>")
            yield _TAG
            if not is_empty:
                yield from _flatten_element(child, tags, depth + 1)
                tags.append(f"</{name}>")
                yield _TAG
        yield child.tail or ""


def _decode_value(raw: str) -> Iterator[Part]:
    """Yield the decoded pieces of `raw` and their spans in it. A styling tag ends a quotation."""
    is_quoted = False
    for match in _TOKEN.finditer(raw):
        text = match[0]
        if text == '"':
            is_quoted = not is_quoted
            continue
        if text == _TAG:
            text, is_quoted = OPAQUE, False
        elif text[0] == "\\":
            text = decode_utf16_escapes(text) if len(text) > 2 else _CONTROL_CHARACTERS.get(text[1:], text[1:])
        elif text[0] in _WHITE_SPACE and not is_quoted:
            text = " "
        yield text, *match.span()


def _read_prose(element: LocatedElement, limits_percent_signs: bool) -> Prose | None:
    raw, spans, protected_offsets, kinds = _locate_characters(element)
    indent = len(raw) - len(raw.lstrip(_WHITE_SPACE))
    parts: list[Part] = []
    for text, start, stop in _decode_value(raw.strip(_WHITE_SPACE)):
        start, stop = start + indent, stop + indent
        if len(text) != stop - start:
            parts.append((OPAQUE if start in protected_offsets else text, spans[start][0], spans[stop - 1][1]))
        else:
            parts += [
                (OPAQUE if offset in protected_offsets else character, *spans[offset])
                for offset, character in enumerate(text, start)
            ]
    if not parts:
        return None
    style = get_text_style(kinds)
    style = style._replace(
        escape=partial(_escape_text, style.escape), get_signature=partial(_get_signature, limits_percent_signs)
    )
    return Prose("".join([part[0] for part in parts]), parts[0][1], parts[-1][2], style, parts)


def _locate_characters(element: LocatedElement) -> tuple[str, list[Span], set[int], frozenset[str]]:
    """Return the undecoded content, the span of each character, the protected offsets, and the kinds of text."""
    pieces: list[str] = []
    spans: list[Span] = []
    protected_offsets: set[int] = set()
    kinds = set()
    protected_depth = 0
    for kind, text, _, start, stop in element.events[1:-1]:
        if kind in ("open", "close"):
            if text in _PROTECTED_ELEMENTS:
                protected_depth += 1 if kind == "open" else -1
            if start == stop:
                continue
            text = OPAQUE if text == "g" else _TAG
        elif kind in ("text", "cdata"):
            kinds.add(kind)
        elif kind == "other" and text:
            text = OPAQUE
        else:
            continue
        if protected_depth:
            protected_offsets.update(range(len(spans), len(spans) + len(text)))
        pieces.append(text)
        is_literal = len(text) == stop - start
        spans += [(offset, offset + 1) for offset in range(start, stop)] if is_literal else [(start, stop)] * len(text)
    return "".join(pieces), spans, protected_offsets, frozenset(kinds)


def _escape_text(escape_for_xml: Callable[[str], str | None], text: str) -> str | None:
    return escape_for_xml(
        _NEEDS_ESCAPE.sub(lambda match: _SHORT_ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04X}", text)
    )


def _get_signature(limits_percent_signs: bool, lines: str) -> object:
    """A leading @ or ? starts a reference, and aapt2 rejects several % directives that have no position."""
    has_several_percent_signs = limits_percent_signs and lines.count("%") > 1
    return len(_REFERENCE_START.findall(lines)), lines.count("]]>"), has_several_percent_signs


ANDROID = build_xml_format("android", "resources", {"string", "string-array", "plurals", "item"}, _read_records)
