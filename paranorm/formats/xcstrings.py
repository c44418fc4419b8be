"""Xcode string catalogs, which hold every locale of a message under its key."""

from collections.abc import Iterator
from typing import NamedTuple

from paranorm.formats.json_tree import JsonObject, JsonString, JsonValue, build_string_style, parse_json
from paranorm.formats.locales import parse_locale
from paranorm.formats.messages import detect_printf_syntax
from paranorm.formats.model import Format, FormatError, Hints, Item, State, Unit
from paranorm.formats.prose import Prose, Style

_STATES = {"new": State.UNTRANSLATED, "needs_review": State.UNFINISHED, "stale": State.OBSOLETE}


class _Variant(NamedTuple):
    """One string of a localization. `qualifiers` name its device and its substitution."""

    key: str
    text: str
    state: JsonValue
    plural: str | None
    qualifiers: tuple[str, ...]


def _list_members(value: JsonValue) -> list[tuple[str, JsonValue]]:
    return value if isinstance(value, JsonObject) else []


def _read_variants(
    key: str, node: JsonValue, plural: str | None = None, qualifiers: tuple[str, ...] = ()
) -> Iterator[_Variant]:
    for name, value in _list_members(node):
        if name in ("stringUnit", "stringSet"):
            fields = dict(_list_members(value))
            if isinstance(text := fields.get("value"), str):
                yield _Variant(key, text, fields.get("state"), plural, qualifiers)
            if isinstance(texts := fields.get("values"), list):
                for index, item in enumerate(texts):
                    if isinstance(item, str):
                        yield _Variant(f"{key}.{index}", item, fields.get("state"), plural, qualifiers)
        elif name == "substitutions":
            for argument, child in _list_members(value):
                yield from _read_variants(key, child, plural, (*qualifiers, f"substitution={argument}"))
        elif name == "variations":
            for dimension, cases in _list_members(value):
                for case, child in _list_members(cases):
                    if dimension == "plural":
                        yield from _read_variants(key, child, case, qualifiers)
                    else:  # the fallback device pairs with the locales that do not vary by device
                        added = () if case == "other" else (f"{dimension}={case}",)
                        yield from _read_variants(key, child, plural, qualifiers + added)


def _read_entry(key: str, entry: JsonValue, source_locale: str | None, style: Style | None) -> Iterator[Unit]:
    fields = dict(_list_members(entry))
    entry_state = State.OBSOLETE if fields.get("extractionState") == "stale" else None
    if fields.get("shouldTranslate") is False:
        entry_state = State.UNTRANSLATABLE
    localizations = [
        (parse_locale(label), variants)
        for label, node in _list_members(fields.get("localizations"))
        if (variants := list(_read_variants(key, node)))
    ]
    if all(locale != source_locale for locale, _ in localizations):
        localizations.insert(0, (source_locale, [_Variant(key, key, None, None, ())]))
    for locale, variants in localizations:
        syntax = detect_printf_syntax([key, *(variant.text for variant in variants)])
        for variant_key, text, label, plural, qualifiers in variants:
            # Xcode marks the source strings that it extracts as new.
            is_extracted = label == "new" and locale == source_locale
            state = State.TRANSLATED if is_extracted else _STATES.get(str(label), State.TRANSLATED)
            state = entry_state or (state if text.strip() else State.UNTRANSLATED)
            prose = Prose(text, text.start, text.stop, style) if style and isinstance(text, JsonString) else None
            context = " ".join(qualifiers) or None
            yield Unit(variant_key, text, prose, locale, plural, state, syntax, context, source_locale=source_locale)


def _read_items(source: str, hints: Hints) -> Iterator[Item]:
    root, comments = parse_json(source, needs_spans=hints.needs_spans)
    fields = dict(_list_members(root))
    label, entries = fields.get("sourceLanguage"), fields.get("strings")
    if not (isinstance(label, str) and isinstance(entries, JsonObject)):
        raise FormatError(0, "it is not a string catalog (expected an object with sourceLanguage and strings)")
    style = build_string_style(source) if hints.needs_spans else None
    for key, entry in entries:
        yield from _read_entry(key, entry, parse_locale(label), style)
    yield from comments


XCSTRINGS = Format("xcstrings", _read_items)
