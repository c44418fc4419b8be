"""Read the files of a project into the rows that the evidence is computed from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache as memoize
from functools import cached_property, partial
from itertools import starmap
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.formats.document import Document
from paranorm.formats.guessing import guess_language
from paranorm.formats.linking import Catalog, is_keyed_by_identifiers, link_catalogs
from paranorm.formats.locales import UNDETERMINED
from paranorm.formats.model import State, Unit
from paranorm.formats.registry import Kind
from paranorm.terminology.cache import Cache, compute_digest
from paranorm.text.languages import base_language

_FINISHED_STATES = (State.TRANSLATED, State.APPROVED)
# The leading arguments of Unit. Tuples of them unpickle several times faster than units do.
_get_unit_fields = attrgetter(
    "key", "text", "prose", "locale", "plural", "state", "syntax", "context", "source", "source_locale"
)


class Message(NamedTuple):
    """A finished translation. `message_id` is a 64-bit hash, shared by the translations of one source unit."""

    path: Path
    lang: str
    message_id: int
    unit: Unit
    # What the developer wrote to tell this sense of the source text from another.
    sense: str | None


class Passage(NamedTuple):
    """A text that is checked without a source: a message in the source locale, or a piece of a document's prose."""

    path: Path
    lang: str
    text: str
    unit: Unit | None = None
    # For prose, its start in the file.
    offset: int = 0


@dataclass
class Project:
    source_lang: str = "en"
    # By locale.
    messages: dict[str, list[Message]] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)
    read_paths: list[Path] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # For each file of a locale set, the files that hold the source texts of its units.
    source_paths: dict[Path, set[Path]] = field(default_factory=dict)

    @cached_property
    def subjects(self) -> dict[str, list[Message | Passage]]:
        """By locale, every text that can have a finding."""
        subjects: defaultdict[str, list[Message | Passage]] = defaultdict(list)
        for passage in self.passages:
            subjects[passage.lang].append(passage)
        for lang, messages in self.messages.items():
            subjects[lang] += messages
        return dict(subjects)


def read_project(
    paths: Iterable[Path], open_document: Callable[[Path], Document], is_reported: Callable[[Path], bool], cache: Cache
) -> Project:
    """A file that cannot be read does not stop the others. It is listed in `errors` if it `is_reported`."""
    project = Project()
    sets: defaultdict[str, list[tuple[Path, list[Unit]]]] = defaultdict(list)
    bilingual_sets = set()
    unlabelled: list[Passage] = []
    for path in paths:
        try:
            document = open_document(path)
            slot, key = ("content", path.absolute()), compute_document_digest(document)
            if document.entry and document.entry.kind is not Kind.DOCUMENT:
                pattern = document.path_locale.pattern if document.path_locale else str(path)
                rows = cache.get_or_compute(slot, key, partial(_read_unit_fields, document))
                sets[pattern].append((path, list(starmap(Unit, rows))))
                bilingual_sets.update([pattern] if document.is_bilingual else [])
            else:
                for lang, text, offset in cache.get_or_compute(slot, key, partial(_read_prose_fields, document)):
                    (project.passages if lang else unlabelled).append(Passage(path, lang, text, None, offset))
            project.read_paths.append(path)
        except (ParanormError, OSError) as error:
            if is_reported(path):
                project.errors.append(format_file_error(path, error))
    get_message_id = memoize(lambda *identity: int(compute_digest(identity)[:16], 16))
    messages: defaultdict[str, list[Message]] = defaultdict(list)
    for pattern, files in sets.items():
        if pattern in bilingual_sets and not any(is_keyed_by_identifiers(units) for _, units in files):
            units = list(_list_bilingual_units(files))
            project.source_paths |= {path: {path} for path, _ in files}
        else:
            units = list(_link_keyed_units(files))
            source_paths = {path for path, unit in units if unit.source is None and unit.state is not State.OBSOLETE}
            project.source_paths |= {path: source_paths for path, _ in files}
        is_qt = files[0][0].suffix.lower() == ".ts"
        for path, unit in units:
            if unit.state not in _FINISHED_STATES or not unit.text or unit.locale in (None, UNDETERMINED):
                continue
            if unit.source is None:
                project.passages.append(Passage(path, unit.locale or "", unit.text, unit))
            elif unit.source and unit.text != unit.source:
                message_id = get_message_id(pattern, unit.key, unit.context, unit.source)
                # A Qt context is the name of a class, and only the comment after it is about the sense.
                sense = (unit.context or "").partition("|")[2] or None if is_qt else unit.context
                messages[unit.locale or ""].append(Message(path, unit.locale or "", message_id, unit, sense))
    project.messages = dict(messages)
    _settle_languages(project, unlabelled)
    return project


def format_file_error(path: Path, error: ParanormError | OSError) -> str:
    message = str(error.strerror if isinstance(error, OSError) else error)
    return message if str(path) in message else f"{path}: {message}"


def compute_document_digest(document: Document) -> str:
    return compute_digest(document.name, document.format.name, document.encoding.name, document.source)


def _read_unit_fields(document: Document) -> list[tuple[object, ...]]:
    return list(map(_get_unit_fields, document.read_units(needs_spans=False)))


def _read_prose_fields(document: Document) -> list[tuple[str, str, int]]:
    return [(lang or "", prose.text, prose.start) for prose, lang in document.read_prose()]


def _list_bilingual_units(files: list[tuple[Path, list[Unit]]]) -> Iterator[tuple[Path, Unit]]:
    """Yield the translations, and each source text once as a unit of the source locale."""
    seen = set()
    for path, units in files:
        for unit in units:
            unit.source_locale = unit.source_locale or "en"
            if unit.source and unit.state not in (State.OBSOLETE, State.UNTRANSLATABLE):
                if (identity := (unit.key, unit.context, unit.source)) not in seen:
                    seen.add(identity)
                    yield path, Unit(unit.key, unit.source, None, unit.source_locale, unit.plural, context=unit.context)
                yield path, unit


def _link_keyed_units(files: list[tuple[Path, list[Unit]]]) -> Iterator[tuple[Path, Unit]]:
    catalogs: defaultdict[str, Catalog] = defaultdict(dict)
    for _, units in files:
        for unit in units:
            catalogs[unit.locale or ""][unit.key, unit.context, unit.plural] = unit
    catalogs.pop(UNDETERMINED, None)
    if catalogs:
        link_catalogs(catalogs, next((unit.source_locale for _, units in files for unit in units[:1]), None))
    linked = {id(unit) for catalog in catalogs.values() for unit in catalog.values()}
    return ((path, unit) for path, units in files for unit in units if id(unit) in linked)


def _settle_languages(project: Project, unlabelled: list[Passage]) -> None:
    """Terms are learned for the commonest source language. The language of unlabelled prose is guessed."""
    locale_counts = Counter(each.unit.source_locale for messages in project.messages.values() for each in messages)
    languages = {locale: base_language(locale or "en") for locale in locale_counts}
    counts: Counter[str] = Counter()
    for locale, count in locale_counts.items():
        counts[languages[locale]] += count
    project.source_lang = counts.most_common(1)[0][0] if counts else "en"
    if len(counts) > 1:
        project.messages = {
            lang: kept
            for lang, messages in project.messages.items()
            if (kept := [each for each in messages if languages[each.unit.source_locale] == project.source_lang])
        }
    lang = guess_language(passage.text for passage in unlabelled) or project.source_lang
    project.passages += [passage._replace(lang=lang) for passage in unlabelled]
