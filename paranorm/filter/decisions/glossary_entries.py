"""What the TBX and CSV glossary formats share: entries, status values and target languages."""

import re
from pathlib import Path
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.text.codes import language_of_code, language_of_label

_STATUSES = {
    "term": "preferred standardized legal regulated recommended term",
    "allow": "admitted allow allowed accepted permitted",
    "forbid": "deprecated superseded obsolete notrecommended forbid forbidden prohibited rejected avoid donotuse",
}
_ACTION_BY_STATUS = {status: action for action, statuses in _STATUSES.items() for status in statuses.split()}
_SCRIPT_MODIFIERS = {"latin": "-Latn", "cyrillic": "-Cyrl"}
# In lower case, the region of these locales is also the code of a language.
_REGIONAL_LOCALES = frozenset({"pt-br", "zh-tw", "fr-ca", "fr-be", "nl-be", "es-ar", "de-ch", "fr-ch", "sv-se"})


class Entry(NamedTuple):
    """One translation of a source term. `action` is None if the glossary gives it no status."""

    source: str
    translation: str
    lang: str
    action: str | None


def parse_status(status: str) -> str | None:
    """Return the action for a status such as forbidden or preferredTerm-admn-sts, or None if it is unknown."""
    return _ACTION_BY_STATUS.get(re.sub("[^a-z]", "", status.lower()).removesuffix("termadmnsts"))


def parse_flags(flags: str) -> set[str]:
    """Split a list of Weblate flags, such as `terminology, read-only`."""
    return {flag.strip().lower() for flag in flags.split(",")}


def parse_language(label: str) -> str | None:
    """Return the standard code for a language name or code, such as German, pt_BR or sr@latin."""
    name, _, modifier = label.strip().partition("@")
    lang = language_of_label(name)
    return lang and (language_of_code(lang + _SCRIPT_MODIFIERS.get(modifier, "")) or lang)


def find_path_language(path: Path) -> str | None:
    """Return the target language in a name such as de.csv, terms-pt_BR.csv, en-de.csv or de/terms.csv."""
    *head, last = re.split(r"[-_. ]+", re.sub(r" ?\(\d+\)$", "", path.stem))
    previous, lang = head[-1] if head else "", parse_language(last)
    if locale := language_of_code(f"{previous}-{last}"):
        is_region = previous.islower() and not last.islower()
        if not lang or is_region or previous.lower() == last.lower() or locale.lower() in _REGIONAL_LOCALES:
            return locale
        return lang if previous.lower() == "en" else None  # de-fr is a language pair or a locale
    return lang or language_of_code(path.parent.name)


def resolve_target_language(path: Path, default_lang: str | None) -> str:
    if lang := find_path_language(path) or default_lang:
        return lang
    raise ParanormError(
        "neither the content nor the file name identifies the target language: "
        f"name the file like {path.stem}.de{path.suffix}, or give --lang"
    )
