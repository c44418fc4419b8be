"""Link the catalogs of a locale set by key: choose the source locale, and give each unit its source text."""

import re
from collections.abc import Sequence
from itertools import chain

from paranorm.formats.guessing import guess_language, has_function_words, is_latin_script
from paranorm.formats.locales import UNDETERMINED
from paranorm.formats.model import State, Unit
from paranorm.text.codes import matching
from paranorm.text.languages import base_language

# The units of one locale, by key, context and plural category.
type Catalog = dict[tuple[str, str | None, str | None], Unit]

_MAIN_PLURAL_FORMS = (None, "one", "other")
# Where this share of the keys has a space, the keys are the source text.
_NATURAL_KEY_SHARE = 0.5
_IDENTIFIER = re.compile(r"\w+(?:[._:/-]\w+)+|[a-z]+[A-Z]\w*")
_IDENTIFIER_SHARE = 0.5
# An English catalog that repeats less than this share of the default file's texts translates it.
_MIN_REPEATED_SHARE = 0.2


def is_keyed_by_identifiers(units: Sequence[Unit]) -> bool:
    """Return whether `units` are the English catalog of a bilingual format whose source texts are ids: menu.quit."""
    if not units or base_language(units[0].locale or "") != "en":
        return False
    identifier_count = sum(
        unit.text not in ("", unit.source) and bool(_IDENTIFIER.fullmatch(unit.source or "")) for unit in units
    )
    return identifier_count > _IDENTIFIER_SHARE * len(units)


def link_catalogs(catalogs: dict[str, Catalog], declared_source: str | None, given_langs: Sequence[str] = ()) -> str:
    """Return the source locale, and set the `source` of the other locales' units. The key "" is the default file.

    A default file whose language is unknown, and is not English, is dropped: its units keep the locale None.
    """
    source_locale = _choose_source_locale(catalogs, declared_source, given_langs)
    originals = catalogs[source_locale]
    for unit in originals.values():
        unit.locale, unit.is_extra_form = source_locale, unit.plural not in _MAIN_PLURAL_FORMS
        unit.source = None
    for locale, catalog in catalogs.items():
        if locale != source_locale:
            _link_units(catalog, originals)
    return source_locale


def _link_units(catalog: Catalog, originals: Catalog) -> None:
    for (key, context, plural), unit in catalog.items():
        if plural == "many" and (key, context, "other") not in catalog:
            plural = "other"
        original = originals.get((key, context, plural))
        unit.is_extra_form = plural not in _MAIN_PLURAL_FORMS or (original is None and plural == "one")
        if original is None:  # the source has fewer forms, or more
            original = originals.get((key, context, "other")) or originals.get((key, context, None))
        # VS Code gives a source message an object with a comment, and its translations a string.
        original = original or originals.get((f"{key}.message", context, plural))
        if original is None:
            unit.state = State.OBSOLETE
        elif original.state in (State.UNTRANSLATABLE, State.OBSOLETE):
            unit.state = original.state
        else:
            unit.original, unit.source, unit.source_locale = original, original.text, original.locale


def _choose_source_locale(catalogs: dict[str, Catalog], declared: str | None, given_langs: Sequence[str]) -> str:
    """Return the source locale, whose catalog this makes complete in `catalogs`. The default catalog gets a locale."""
    default = catalogs.pop("", {})
    locales = list(catalogs)
    english = next((locale for locale in ("en", "en-US") if locale in catalogs), None)
    given = [lang for lang in given_langs if not matching(lang, locales)]
    if default and (locale := _find_default_locale(default, catalogs.get(english or "", {}), given)):
        for unit in default.values():
            unit.locale = locale
        catalogs[locale] = default | {key: unit for key, unit in catalogs.get(locale, {}).items() if unit.text}
        return locale
    if declared in catalogs:
        return declared or "en"
    keys = dict.fromkeys(chain.from_iterable(catalogs.values()))
    if sum(" " in key for key, _, _ in keys) > _NATURAL_KEY_SHARE * len(keys):
        locale = english or guess_language(key for key, _, _ in keys) or "en"
        given_texts = {key: unit for key, unit in catalogs.get(locale, {}).items() if unit.text}
        catalogs[locale] = {key: Unit(key[0], key[0]) for key in keys if not key[2]} | given_texts
        return locale
    if not locales:
        catalogs[UNDETERMINED] = {}
        return UNDETERMINED
    return english or max(locales, key=lambda locale: (base_language(locale) == "en", len(catalogs[locale])))


def _find_default_locale(default: Catalog, english: Catalog, given_langs: Sequence[str]) -> str | None:
    """`given_langs` are the requested languages that no other file of the set has."""
    texts = [unit.text for unit in default.values()]
    if guessed := guess_language(texts):
        return guessed
    if len(given_langs) == 1 and not has_function_words(texts, "en"):
        return given_langs[0]
    shared_keys = [key for key in default.keys() & english.keys() if english[key].text]
    repeated_count = sum(default[key].text == english[key].text for key in shared_keys)
    is_translated = len(shared_keys) > len(default) / 2 and repeated_count < _MIN_REPEATED_SHARE * len(shared_keys)
    is_other_language = not is_latin_script(texts) or (is_translated and not has_function_words(texts, "en"))
    return None if is_other_language else "en"
