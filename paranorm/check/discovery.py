"""Find the files to read under the given paths, and count those that are skipped."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from paranorm.check.ignoring import PathPredicate, build_ignore_predicate
from paranorm.counts import counted
from paranorm.formats.encodings import is_binary
from paranorm.formats.locales import is_message_path
from paranorm.formats.registry import BY_SUFFIX, RECORD_SUFFIXES, find_entry, is_legal, read_file_head
from paranorm.source_code import is_code

_VISIBLE_DOT_DIRECTORIES = (".github", ".gitlab")
_PACKAGE_DIRECTORIES = ("node_modules", "site-packages")
_UNKNOWN_FORMAT = "of an unknown format"
_LISTED_SUFFIX_COUNT = 5


class SkippedPaths:
    """Counts by reason. A skipped directory counts once, whatever it contains."""

    def __init__(self) -> None:
        self._files: Counter[str] = Counter()
        self._directories: Counter[str] = Counter()
        self._unknown_suffixes: Counter[str] = Counter()

    def add_path(self, path: Path, reason: str) -> None:
        (self._directories if path.is_dir() else self._files)[reason] += 1
        if reason == _UNKNOWN_FORMAT and path.suffix:
            self._unknown_suffixes[path.suffix.lower()] += 1

    def format_summary(self) -> str | None:
        """For example: skipped 93 files (92 of an unknown format: .mdx; 1 excluded) and 1 directory (1 hidden)"""
        parts = []
        for noun, counts in (("file", self._files), ("directory", self._directories)):
            if counts:
                reasons = "; ".join(
                    f"{count:,} {self._describe_reason(reason)}" for reason, count in counts.most_common()
                )
                parts.append(f"{counted(counts.total(), noun)} ({reasons})")
        return f"skipped {' and '.join(parts)}" if parts else None

    def _describe_reason(self, reason: str) -> str:
        if reason != _UNKNOWN_FORMAT or not self._unknown_suffixes:
            return reason
        suffixes = [suffix for suffix, _ in self._unknown_suffixes.most_common(_LISTED_SUFFIX_COUNT)]
        return f"{reason}: {', '.join(suffixes)}{', ...' * (len(self._unknown_suffixes) > len(suffixes))}"


class FileFinder:
    """`format` limits directories to files of that format. `warn` is called for each named file that is skipped."""

    def __init__(
        self,
        *,
        format: str | None = None,
        has_field: bool = False,
        is_excluded: PathPredicate = lambda path: False,
        warn: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.skipped = SkippedPaths()
        self._format, self._has_field, self._is_excluded, self._warn = format, has_field, is_excluded, warn

    def find_files(self, paths: Iterable[Path]) -> list[Path]:
        """Return each file once, in the order of `paths` and then by name."""
        files: dict[Path, Path] = {}
        for path in paths:
            if path.is_dir():
                for file in self._walk_directory(path, build_ignore_predicate(path)):
                    files.setdefault(file.resolve(), file)
            elif reason := self._check_named_file(path):
                self.skipped.add_path(path, reason)
                remedy = " (give --format to read it)" * (reason in (_UNKNOWN_FORMAT, "with a licence"))
                self._warn(f"{path} is skipped: a file {reason}{remedy}")
            else:
                files.setdefault(path.resolve(), path)
        return list(files.values())

    def _walk_directory(self, directory: Path, is_ignored: PathPredicate) -> Iterator[Path]:
        for path in sorted(directory.iterdir()):
            if path.name == ".git":
                continue
            if reason := self._check_entry(path, is_ignored):
                self.skipped.add_path(path, reason)
            elif not (path.is_dir() and os.access(path, os.R_OK | os.X_OK)):
                yield path  # for a directory that cannot be listed, reading it reports the error
            else:  # a submodule or nested repository has its own index and patterns
                yield from self._walk_directory(
                    path, build_ignore_predicate(path) if (path / ".git").exists() else is_ignored
                )

    def _check_entry(self, path: Path, is_ignored: PathPredicate) -> str | None:
        """Return the reason to skip an entry of a directory, if there is one."""
        if path.is_symlink():
            return "behind a symbolic link"
        if is_ignored(path):
            return "ignored by git"
        if self._is_excluded(path):
            return "excluded"
        if path.is_dir():
            if path.name.startswith(".") and path.name not in _VISIBLE_DOT_DIRECTORIES:
                return "hidden"
            return (
                "with installed packages"
                if path.name in _PACKAGE_DIRECTORIES or (path / "pyvenv.cfg").exists()
                else None
            )
        if not path.is_file():
            return _UNKNOWN_FORMAT
        entry = None if self._has_field else find_entry(path)
        format = entry.name if entry else RECORD_SUFFIXES.get(path.suffix.lower()) if self._has_field else None
        if format is None:
            return "with source code or configuration" if is_code(path) else _UNKNOWN_FORMAT
        if self._format not in (None, format) and path.suffix.lower() != ".txt":
            return "of another format"
        if is_legal(path):
            return "with a licence"
        if entry and entry.is_general_purpose and not is_message_path(path, entry):
            return "with data but no messages"
        return "with binary content" if is_binary(read_file_head(path)) else None

    def _check_named_file(self, path: Path) -> str | None:
        if not path.is_file():
            return None  # reading it reports the error
        if self._is_excluded(path):
            return "excluded"
        if is_binary(read_file_head(path)):
            return "with binary content"
        if self._format or self._has_field:
            return None
        if is_code(path):
            # A hook passes files by their suffix, which TypeScript and configuration share with locale files.
            entry = find_entry(path)
            is_message_file = entry and (not entry.is_general_purpose or is_message_path(path, entry))
            return (
                None if is_message_file or path.suffix.lower() not in BY_SUFFIX else "with source code or configuration"
            )
        if is_legal(path):
            return "with a licence"
        return None if find_entry(path) else _UNKNOWN_FORMAT
