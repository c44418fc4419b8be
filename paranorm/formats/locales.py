"""Decide a file's locale, from its path and from what its content declares."""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path, PurePath
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.formats.registry import Entry, Kind
from paranorm.source_code import is_code
from paranorm.text import codes
from paranorm.text.languages import base_language

# Lists the names in a directory. Loading passes its own, for the members of an archive.
type DirectoryLister = Callable[[PurePath], frozenset[str]]

# The locale of a file that is in some other language, which its name does not identify.
UNDETERMINED = "und"

_LOCALE_DIRECTORY = re.compile(r"_?locales?|locali[sz]ations?|i18n|l10n|intl|langs?|languages|translations?|messages")
_MESSAGES_NAME = re.compile(r"(?:.*[-_.])?(?:messages|strings|translations?|nls|i18n|bundle)(?:[-_.].*)?")
_KNOWN_PREFIX = re.compile(r"(?:readme|app|intl|messages|strings)[-_]", re.IGNORECASE)
# de, fil, pt-BR, en_us, zh-Hans, es_419, sr@latin
_CODE = re.compile(r"[a-z]{2,3}(?:[-_][A-Za-z]{4})?(?:[-_](?:[A-Za-z]{2}|\d{3}))?(?:@\w+)?")
_ANDROID_DIRECTORY = re.compile(
    r"values(?:-mcc\d+)?(?:-mnc\d+)?(?:-(b\+[\w+]+|(?!car\b)[a-z]{2,3}\b(?:-r[A-Z]{2})?))?(-.+)?"
)
_ENGLISH_CODES = ("en", "en-US", "en_US", "en-us", "en_us", "en-GB", "en_GB", "en-gb")
_SCRIPT_MODIFIERS = {"latin": "Latn", "latn": "Latn", "cyrillic": "Cyrl", "cyrl": "Cyrl"}
# Java and Android keep the codes that ISO 639 has withdrawn.
_LEGACY_CODES = {"iw": "he", "in": "id", "ji": "yi"}


class PathLocale(NamedTuple):
    """`pattern` is the path with * for the locale, which the files of one locale set share.

    `locale` is None for the default file of a set, such as values/strings.xml.
    """

    locale: str | None
    pattern: str


def resolve_locale(path: PurePath, by_path: PathLocale | None, declared: str | None) -> str | None:
    """Return a file's locale, given `find_path_locale` of its `path` and the locale that its content declares."""
    named = by_path.locale if by_path and by_path.locale != UNDETERMINED else None
    if not (named and declared):
        return declared or (by_path.locale if by_path else None)
    # gettext goes by the directory above LC_MESSAGES. A header is often a copy of the English template's.
    is_stale = declared == "en" and len(base_language(named)) == 2
    return named if path.parent.name.startswith("LC_") or is_stale or declared == base_language(named) else declared


def find_path_locale(path: PurePath, entry: Entry, list_directory: DirectoryLister | None = None) -> PathLocale | None:
    """Return None if the path has no locale, and is not the default file of a set."""
    if entry.name == "text" or not path.suffix:
        return None
    path = PurePath(os.path.normpath(Path(path).absolute()))
    list_directory = list_directory or _list_directory
    if entry.name == "android":
        return _find_android_locale(path)
    if path.parent.suffix == ".lproj":
        locale = None if path.parent.stem == "Base" else _parse_code(path.parent.stem) or UNDETERMINED
        return PathLocale(locale, str(path.parent.with_stem("*") / path.name))
    return (
        _find_in_name(path, entry, list_directory)
        or _find_in_directories(path, entry, list_directory)
        or _find_default(path, entry, list_directory)
    )


def is_message_path(path: PurePath, entry: Entry) -> bool:
    """Return whether the path shows a file of a general-purpose format to hold messages."""
    directories = Path(path).absolute().parent.parts[-2:]
    return bool(
        path.suffix.lower() == ".arb"
        or (entry.name != "yaml" and _MESSAGES_NAME.fullmatch(path.stem.lower()))
        or (entry.name == "json" and any(_LOCALE_DIRECTORY.fullmatch(name.lower()) for name in directories))
        or find_path_locale(path, entry)
    )


@lru_cache(maxsize=4096)
def parse_locale(label: str | None) -> str | None:
    """Return the standard tag for a label in a file. An unknown label is kept, and so differs from all others."""
    label = (label or "").strip()
    try:
        return (_parse_code(label) or codes.declared_language(label.partition("@")[0])) if label else None
    except ParanormError:
        return label


@lru_cache(maxsize=4096)
def _parse_code(label: str) -> str | None:
    """de_DE.UTF-8@euro is de-DE, sr@latin is sr-Latn, and German is de."""
    label, _, modifier = label.partition("@")
    label = label.partition(".")[0]
    language = re.split("[-_]", label)[0]
    locale = codes.language_of_label(_LEGACY_CODES.get(language, language) + label[len(language) :])
    if locale and (script := _SCRIPT_MODIFIERS.get(modifier.lower())):
        return f"{base_language(locale)}-{script}"
    return locale


def _find_android_locale(path: PurePath) -> PathLocale | None:
    match = _ANDROID_DIRECTORY.fullmatch(path.parent.name)
    if not match:
        return None
    qualifier = match[1] and match[1].removeprefix("b+").replace("+", "-").replace("-r", "-")
    pattern = path.parent.with_name(f"values-*{match[2] or ''}") / path.name
    return PathLocale(qualifier and (_parse_code(qualifier) or UNDETERMINED), str(pattern))


def _split_stem(stem: str) -> Iterator[tuple[str, str]]:
    """Yield each prefix and ending of `stem` where the ending has the shape of a locale code, the longest first."""
    for start in (0, *(match.end() for match in re.finditer("[-_.]", stem))):
        if _CODE.fullmatch(stem, start):
            yield stem[:start], stem[start:]


def _find_in_name(path: PurePath, entry: Entry, list_directory: DirectoryLister) -> PathLocale | None:
    unknown = None
    for prefix, code in _split_stem(path.stem.removesuffix(".default")):  # Shopify's en.default.json
        if entry.kind is Kind.DOCUMENT and not (prefix.endswith(".") or _KNOWN_PREFIX.fullmatch(prefix)):
            continue  # how-to.md, or a page on the command cd.md
        siblings = list_directory(path.parent)
        has_source = any(f"{prefix}{english}{path.suffix}" in siblings for english in _ENGLISH_CODES)
        pattern = str(path.with_stem(f"{prefix}*"))
        if locale := _parse_code(code):
            is_long_code = len(re.split("[-_@]", code)[0]) == 3
            has_default = entry.name != "yaml" and bool(prefix) and f"{prefix[:-1]}{path.suffix}" in siblings
            if entry.name == "properties" and prefix.endswith("-"):  # a Spring profile: application-it.properties
                continue
            is_in_locale_directory = bool(_LOCALE_DIRECTORY.fullmatch(path.parent.name.lower()))
            is_conventional = not prefix or prefix.endswith(".") or bool(_KNOWN_PREFIX.fullmatch(prefix))
            if entry.kind is Kind.DOCUMENT and is_code(PurePath(f"{prefix}{code}")):  # a page on install.sh
                is_conventional = prefix.lower() == "readme."
            is_plain_evidence = entry.kind is Kind.BILINGUAL or (
                is_conventional and entry.name != "yaml" and not is_long_code
            )
            if has_source or is_in_locale_directory or is_plain_evidence or (has_default and not is_long_code):
                return PathLocale(locale, pattern)
        elif has_source and entry.kind is not Kind.DOCUMENT:
            unknown = unknown or PathLocale(UNDETERMINED, pattern)
    return unknown


def _find_in_directories(path: PurePath, entry: Entry, list_directory: DirectoryLister) -> PathLocale | None:
    for directory in path.parents:
        if not (_CODE.fullmatch(directory.name) and (locale := _parse_code(directory.name))):
            continue
        relative = path.relative_to(directory)
        if (
            relative.parts[0].startswith("LC_")
            or _LOCALE_DIRECTORY.fullmatch(directory.parent.name.lower())
            or (
                not list_directory(directory.parent).isdisjoint(_ENGLISH_CODES)
                # mkdocs.yml and package data stand in the directories of a translated site too.
                and (entry.name != "yaml" or bool(_MESSAGES_NAME.fullmatch(path.stem.lower())))
            )
            or (entry.kind is Kind.BILINGUAL and len(relative.parts) == 1 and len(base_language(locale)) == 2)
        ):
            return PathLocale(locale, str(directory.with_name("*") / relative))
    return None


def _find_default(path: PurePath, entry: Entry, list_directory: DirectoryLister) -> PathLocale | None:
    """README.md beside README.de.md, or app.properties beside app_de.properties."""
    if entry.kind is Kind.BILINGUAL or entry.name == "yaml":
        return None
    for name in sorted(name for name in list_directory(path.parent) if name.startswith(path.stem)):
        sibling = path.with_name(name)
        if (
            sibling != path
            and sibling.suffix == path.suffix
            and (match := _find_in_name(sibling, entry, list_directory))
        ):
            stem = PurePath(match.pattern).stem
            if match.locale != UNDETERMINED and stem[:-2] == path.stem:
                return PathLocale(None, match.pattern)
    return None


def _list_directory(directory: PurePath) -> frozenset[str]:
    try:
        return _list_version(directory, Path(directory).stat().st_mtime_ns)
    except OSError:
        return frozenset()


@lru_cache(maxsize=256)
def _list_version(directory: PurePath, modified_ns: int) -> frozenset[str]:
    return frozenset(path.name for path in Path(directory).iterdir())
