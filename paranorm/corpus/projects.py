"""Find the locale sets and documentation among the sources: the files that only make sense together."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath

from paranorm.corpus.lines import head_lines, utf8_chunks
from paranorm.corpus.reading import Options
from paranorm.corpus.sources import NoCorpusError, Source
from paranorm.errors import ParanormError
from paranorm.formats.document import MAX_DOCUMENT_BYTES, Document, decode_document
from paranorm.formats.linking import is_keyed_by_identifiers
from paranorm.formats.locales import PathLocale, find_path_locale
from paranorm.formats.registry import BY_NAME, Entry, Kind, find_entry

DOCUMENTATION_FORMATS = ("markdown", "mdx", "rst")
_UNDECODED = re.compile("[\udc80-\udcff]")


def locate_sources(sources: Sequence[Source], options: Options) -> None:
    """Set the `entry` and the `path_locale` of each source that a format of the registry takes."""
    children: defaultdict[PurePath, set[str]] = defaultdict(set)
    for source in sources:
        for path in (source.path, *source.path.parents[:-1]):
            children[path.parent].add(path.name)

    @cache
    def list_directory(directory: PurePath) -> frozenset[str]:
        on_disk = (
            [path.name for path in Path(directory).iterdir()]
            if os.access(directory, os.R_OK) and Path(directory).is_dir()
            else []
        )
        return frozenset((*children[directory], *on_disk))

    for source in sources:
        is_compiled = source.suffix in (".mo", ".gmo") or options.format == "mo"
        entry = BY_NAME.get("po" if is_compiled else options.format or "")
        entry = entry or (None if options.format else find_entry(source.path, lambda source=source: source.head))  # type: ignore[misc]
        if entry:
            source.path_locale = find_path_locale(source.path, entry, list_directory)
            source.entry = entry if options.format or _is_project_file(source, entry, options) else None


def _is_project_file(source: Source, entry: Entry, options: Options) -> bool:
    if entry.kind is Kind.DOCUMENT:
        return entry.name in DOCUMENTATION_FORMATS or (entry.name == "html" and bool(source.path_locale))
    if entry.name == "json" and source.suffix != ".arb":
        return bool(source.path_locale) and not _is_json_lines(source, options)
    return entry.kind is Kind.BILINGUAL or not (entry.is_general_purpose and source.folder) or bool(source.path_locale)


def _is_json_lines(source: Source, options: Options) -> bool:
    first, second, *_ = [*head_lines(source, options.encoding), "", ""]
    return first.startswith("{") and first.rstrip().endswith("}") and second.startswith("{")


def find_identifier_sets(sources: Sequence[Source], options: Options) -> set[str]:
    """Return the patterns of the PO and XLIFF sets whose source texts are ids, which are joined by key."""
    patterns = set()
    for source in sources:
        is_catalog = source.entry and source.entry.name in ("po", "xliff") and source.suffix not in (".mo", ".gmo")
        if is_catalog and source.path_locale and source.path_locale.locale in ("en", "en-US"):
            with suppress(ParanormError):  # loading the file reports it
                if is_keyed_by_identifiers(list(open_document(source, options).read_units(needs_spans=False))):
                    patterns.add(source.path_locale.pattern)
    return patterns


def group_by_pattern(sources: Sequence[Source]) -> Iterator[tuple[str, list[Source]]]:
    """Yield the name and the files of each locale set. A file without a locale in its path is a set by itself."""
    sets = defaultdict(list)
    for source in sources:
        sets[
            get_set_name(source) or source.name, source.path_locale.pattern if source.path_locale else source.path
        ].append(source)
    return ((name, members) for (name, _), members in sets.items())


def get_set_name(source: Source, path_locale: PathLocale | None = None) -> str | None:
    """Return the pattern of the source's locale set, as a path from the directory that is being loaded."""
    path_locale = path_locale or source.path_locale
    if not path_locale:
        return None
    root = source.path.parents[len(PurePath(source.name).parts) - 1]
    pattern = PurePath(path_locale.pattern)
    while not pattern.is_relative_to(root):
        root = root.parent
    return os.fsencode(pattern.relative_to(root).as_posix()).decode(errors="replace")


def open_document(source: Source, options: Options) -> Document:
    assert source.entry
    data = bytearray()
    for chunk in utf8_chunks(source, options.encoding, 1 << 20) if options.encoding else source.chunks():
        data += chunk
        if len(data) > MAX_DOCUMENT_BYTES:
            raise ParanormError(f"{source.name} is over {MAX_DOCUMENT_BYTES >> 20} MiB: split it")
    document = decode_document(bytes(data), source.entry.name, source.name)
    if not document.source.isascii() and _UNDECODED.search(document.source):
        raise NoCorpusError(f"{source.name} is not UTF-8: name the encoding with --encoding")
    document.path_locale = source.path_locale
    return document
