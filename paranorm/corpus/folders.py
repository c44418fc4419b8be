"""Find the corpus files in a folder and in those below it."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path, PurePath

from paranorm.check.ignoring import PathPredicate, build_ignore_predicate
from paranorm.corpus.file_names import pair_in_name, split_language
from paranorm.corpus.formats import SUFFIXES
from paranorm.corpus.locations import file_source, unpacked
from paranorm.corpus.projects import DOCUMENTATION_FORMATS
from paranorm.corpus.sources import LeftOut, NoCorpusError, Source
from paranorm.files import COMPRESSIONS
from paranorm.formats.registry import BY_SUFFIX, Kind
from paranorm.source_code import is_code
from paranorm.text.codes import language_of_code

_ARCHIVES = (".zip", ".tar", ".tgz")
# An array of objects, or an object that ends on its first line.
_RECORDS_START = re.compile(rb"\W*?\[\s*\{|\W*\{[^\n]*(?:\}\s*(?:\n|\Z)|\Z)")
_COMPILED = (".mo", ".gmo")
# Skipped without a message: hidden files, Excel's lock files, and what tools keep.
_CLUTTER = re.compile(r"\..*|~\$.*|node_modules|site-packages|__pycache__|__MACOSX")
_DESCRIPTION = re.compile(r"(?:readme|licen[cs]e|copying|citation)(?:\.\w+)?", re.IGNORECASE)


def sources_in(folder: Path, cleanup: ExitStack, left_out: LeftOut) -> Iterator[Source]:
    """Each is named by its path from the folder."""
    for path, is_ignored in _walk_directory(folder, set(), build_ignore_predicate(folder), is_ignored=False):
        source = replace(file_source(path, path.relative_to(folder)), folder=os.fspath(folder))
        if path.is_dir():
            left_out.add(source, "a directory that cannot be read")
            continue
        entry = BY_SUFFIX.get(source.suffix)
        if is_description(path.name) and not (entry and entry.name in DOCUMENTATION_FORMATS):
            continue
        if source.suffix in _COMPILED and path.with_suffix(".po").is_file():
            left_out.add(source, "compiled from the PO file of the same name")
        elif source.suffix == ".pot":
            left_out.add(source, "a template, with no translations")
        # Corpora are often ignored for their size, whereas an ignored locale file or page is the output of a build.
        elif is_ignored and entry and entry.kind is not Kind.BILINGUAL and entry.name != "text":
            left_out.add(source, "ignored by git")
        elif source.suffix in _ARCHIVES or _is_named_as_corpus(source):
            members = []
            with left_out.if_no_corpus(source):
                members = unpacked(source, cleanup)
            yield from members
        else:
            yield source


def is_description(name: str) -> bool:
    return bool(_DESCRIPTION.fullmatch(name))


def check_named_as_corpus(source: Source) -> None:
    """Raise NoCorpusError for a file of a directory that is neither a locale file nor named as a corpus."""
    if source.entry:
        return
    if not _is_named_as_corpus(source) or (is_code(source.path) and not _has_aligned_side(source)):
        raise NoCorpusError("not named as a corpus file")
    if source.suffix == ".json" and not _RECORDS_START.match(source.head):
        raise NoCorpusError("JSON that is neither a locale file nor a list of records")


def _is_named_as_corpus(source: Source) -> bool:
    ends_in_pair = "-" in source.plain_name and not source.suffix[1:].isalnum() and pair_in_name(source)
    return bool(source.suffix in SUFFIXES or ends_in_pair or split_language(source)[1])


def _has_aligned_side(source: Source) -> bool:
    """x.pl is Polish beside x.en or with a pair in its name, and otherwise Perl."""
    siblings = Path(source.place).glob(f"{glob.escape(source.path.stem)}.*")
    names = (PurePath(path.stem if path.suffix in COMPRESSIONS else path.name) for path in siblings)
    return bool(pair_in_name(source)) or any(
        language_of_code(name.suffix[1:]) and not is_code(name) and name.suffix not in BY_SUFFIX for name in names
    )


def _walk_directory(
    directory: Path, seen: set[Path], predicate: PathPredicate, *, is_ignored: bool
) -> Iterator[tuple[Path, bool]]:
    """Yield each file and unreadable directory, and whether git ignores it."""
    if (real := directory.resolve()) not in seen:  # a link may lead back up
        seen.add(real)
        for path in sorted(directory.iterdir()):
            if not _CLUTTER.fullmatch(path.name):
                if path.is_dir() and not os.access(path, os.R_OK | os.X_OK):
                    yield path, is_ignored
                elif path.is_dir():
                    yield from _walk_directory(path, seen, predicate, is_ignored=is_ignored or predicate(path))
                elif path.is_file():
                    yield path, is_ignored or predicate(path)
