"""Message files in JSON: flat or nested, and those of i18next, FormatJS, Flutter and browser extensions."""

import re
from collections.abc import Iterator
from typing import cast

from paranorm.formats.json_tree import JsonObject, JsonString, JsonValue, build_string_style, parse_json
from paranorm.formats.locales import parse_locale
from paranorm.formats.messages import PLURAL_CATEGORIES
from paranorm.formats.model import Format, Hints, Item, State, Unit
from paranorm.formats.prose import Prose, Style

_MESSAGE_KEYS = frozenset(("message", "defaultMessage", "translation", "string"))
# An object of these and one message key describes that message to translators and programs.
_NOTE_KEYS = frozenset(
    ("description", "placeholders", "id", "meaning", "context", "comment", "developer_comment", "file", "start", "end")
)
_PLURAL_SUFFIX = re.compile(r"(.+)_(zero|one|two|few|many|other)")


class _Reader:
    def __init__(self, style: Style | None, locale: str | None) -> None:
        self._style, self._locale = style, locale

    def read_value(self, value: JsonValue, key: str, plural: str | None = None) -> Iterator[Unit]:
        if isinstance(value, str):
            prose = (
                Prose(value, value.start, value.stop, self._style)
                if isinstance(value, JsonString) and self._style
                else None
            )
            yield Unit(
                key, value, prose, self._locale, plural, State.TRANSLATED if value.strip() else State.UNTRANSLATED
            )
        elif isinstance(value, JsonObject):
            yield from self._read_object(value, key)
        elif isinstance(value, list):
            for index, item in enumerate(cast("list[JsonValue]", value)):
                # A list of described messages is keyed by their ids, since its order may differ between locales.
                name = dict(item).get("id", index) if isinstance(item, JsonObject) else index
                yield from self.read_value(item, f"{key}.{name}" if key else str(name))

    def _read_object(self, members: JsonObject, key: str) -> Iterator[Unit]:
        names = {name for name, _ in members}
        is_described = bool(key) and len(names & _MESSAGE_KEYS) == 1 and names <= _MESSAGE_KEYS | _NOTE_KEYS
        is_plural = bool(key) and "other" in names and names <= PLURAL_CATEGORIES
        for name, value in members:
            if (name.startswith(("@", "$schema")) and " " not in name) or (is_described and name in _NOTE_KEYS):
                continue
            plural = None
            if is_plural:
                name, plural = "", name
            elif "_" in name and (match := _PLURAL_SUFFIX.fullmatch(name)) and _has_plural_forms(match[1], names):
                name, plural = match[1], match[2]
            yield from self.read_value(value, f"{key}.{name}" if key and name else key or name, plural)


def _has_plural_forms(stem: str, names: set[str]) -> bool:
    """Russian and Polish use `other` only for fractions, and catalogs often omit it."""
    return f"{stem}_other" in names or {f"{stem}_few", f"{stem}_many"} <= names


def _find_declared_locale(root: JsonValue) -> tuple[str | None, JsonValue]:
    """Return the locale that ARB or Angular declares, and the value that holds the messages."""
    members = dict(root) if isinstance(root, JsonObject) else {}
    if members.keys() == {"locale", "translations"}:
        members["@@locale"], root = members["locale"], members["translations"]
    label = members.get("@@locale")
    return parse_locale(label) if isinstance(label, str) else None, root


def _read_items(source: str, hints: Hints) -> Iterator[Item]:
    root, comments = parse_json(source, needs_spans=hints.needs_spans)
    declared, messages = _find_declared_locale(root)
    style = build_string_style(source) if hints.needs_spans else None
    yield from _Reader(style, hints.resolve_locale(declared)).read_value(messages, "")
    yield from comments


JSON = Format("json", _read_items)
