"""The files that a check learns from, and those that it reports on."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from paranorm.check.configuration import Configuration
from paranorm.check.discovery import FileFinder
from paranorm.check.ignoring import find_repository_root
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.formats.document import Document, decode_document, read_document
from paranorm.formats.locales import find_path_locale
from paranorm.formats.registry import BY_SUFFIX, Kind, find_entry, get_named_format
from paranorm.terminology.cache import Cache
from paranorm.terminology.project import Project, read_project
from paranorm.text.codes import matching
from paranorm.text.languages import standard_code


class Scope:
    def __init__(
        self, reported: list[Path], context: list[Path], contents: dict[Path, bytes], finder: FileFinder
    ) -> None:
        self.skipped = finder.skipped
        self._reported, self._contents = set(reported), contents
        self._files = sorted({file.resolve(): file for file in (*context, *reported)}.values(), key=Path.absolute)

    def is_reported(self, path: Path) -> bool:
        return path in self._reported

    def open_document(self, path: Path) -> Document:
        if (content := self._contents.get(path)) is None:
            return read_document(path)
        entry = find_entry(path, lambda: content)
        return decode_document(content, entry.name if entry else get_named_format(path), str(path))

    def read_project(self, cache: Cache | None = None) -> Project:
        return read_project(self._files, self.open_document, self.is_reported, cache or Cache())


def open_scope(paths: Sequence[Path], settings: Configuration, contents: Mapping[StrPath, bytes]) -> Scope:
    """A named directory is a project. A named file is a part of the configured paths, its repository or its set."""
    is_excluded = settings.exclusion()
    rule_files = {Path(name).resolve() for name in (*(settings.rules or ()), *(settings.decisions or ()))}

    def find_files(roots: Sequence[Path]) -> tuple[list[Path], FileFinder]:
        finder = FileFinder(is_excluded=lambda path: is_excluded(path) or path.resolve() in rule_files)
        return [_make_relative(file) for file in finder.find_files(roots)], finder

    given = {_make_relative(Path(name)): content for name, content in contents.items()}
    reported, finder = find_files(paths or ([] if given else settings.paths or [Path()]))
    reported += [path for path in given if not is_excluded(path)]
    named_files = [path for path in (*paths, *given) if not path.is_dir()]
    roots = settings.paths if paths or given else []
    roots = roots or list(dict.fromkeys(map(_find_project_root, named_files)))
    roots = [root for root in roots if root.exists()]
    context = find_files(roots)[0]
    if settings.exclude:  # an excluded file is not reported, but may hold the source texts of one that is
        patterns = set(map(_find_set_pattern, reported)) - {None}
        files = FileFinder().find_files([*roots, *(paths or settings.paths or [Path()] * (not given))])
        context += [_make_relative(file) for file in files if file.is_file() and _find_set_pattern(file) in patterns]
    return Scope(reported, context, given, finder)


def select_langs(project: Project, requested: Sequence[str]) -> set[str]:
    """Return the project's locales that `requested` covers, or all of them."""
    held = set(project.subjects)
    selected = {lang for code in requested for lang in matching(standard_code(code), held)}
    if requested and held and not selected:
        raise ParanormError(f"the project has no text in {', '.join(requested)}, only in {', '.join(sorted(held))}")
    return selected if requested else held


def _find_project_root(file: Path) -> Path:
    if root := find_repository_root(file.parent):
        return root
    entry = BY_SUFFIX.get(file.suffix.lower())
    if not (entry and (by_path := find_path_locale(file, entry))):
        return file
    return Path(by_path.pattern.partition("*")[0] + "*").parent


def _find_set_pattern(file: Path) -> str | None:
    """Return the pattern of the locale set that `file` is in, if its units are joined by key."""
    entry = find_entry(file) if file.is_file() else BY_SUFFIX.get(file.suffix.lower())
    by_path = find_path_locale(file, entry) if entry and entry.kind is Kind.KEYED else None
    return by_path.pattern if by_path else None


def _make_relative(path: Path) -> Path:
    return Path(os.path.relpath(path))
