"""paranorm-filter --check and --in-place."""

import os
import select
import stat
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from paranorm.check.configuration import Configuration
from paranorm.check.discovery import FileFinder, SkippedPaths
from paranorm.check.reporters import REPORTS
from paranorm.check.revising import Finding, revise
from paranorm.cli.console import explanation, note, print_error
from paranorm.cli.streaming import mapped, wants_colour
from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.filter.multilingual import NormalizerSet
from paranorm.filter.streams.blocks import encode, input_name, opened
from paranorm.formats.document import Document, decode_document, read_whole
from paranorm.formats.locales import UNDETERMINED, find_path_locale
from paranorm.formats.registry import BY_SUFFIX, get_named_format
from paranorm.terminal import escape_line
from paranorm.text.languages import base_language

if TYPE_CHECKING:
    from paranorm.check.fields import Field

STANDARD, WOULD_CHANGE, FAILED = 0, 1, 2
_STDIN = Path("-")


class _Outcome(NamedTuple):
    findings: Sequence[Finding] = ()
    diff: bytes = b""
    error: str | None = None
    is_in_other_language: bool = False


class Gate(NamedTuple):
    normalizers: NormalizerSet
    format: str | None
    field: Field | None
    in_place: bool
    diff: bool
    strict: bool
    allow_no_files: bool

    def run(
        self, paths: Sequence[Path], configuration: Configuration, rule_files: Iterable[Path], report: str, jobs: int
    ) -> int:
        """Return the exit status. A file that fails does not stop the others. `rule_files` are not checked."""
        is_excluded, resolved = configuration.exclusion(), {path.resolve() for path in rule_files}
        finder = FileFinder(
            format=self.format,
            has_field=bool(self.field),
            is_excluded=lambda path: is_excluded(path) or path.resolve() in resolved,
            warn=lambda message: note(escape_line(message)),
        )
        files = finder.find_files(paths)
        if self.normalizers.has_rules_without_language and not self.field:
            _refuse_several_languages(files)
        counts: Counter[str] = Counter()
        outcomes = _count_outcomes(zip(files, mapped(self._examine, files, jobs), strict=True), counts, finder.skipped)
        if self.diff:
            _write_all(outcome.diff for outcome in outcomes)
        else:
            write_report(REPORTS[report](finding for outcome in outcomes for finding in outcome.findings))
        if skipped := finder.skipped.format_summary():
            note(skipped)
        if not (counts["read"] or counts["failed"] or self.allow_no_files):
            raise ParanormError(f"no file was read in {', '.join(map(str, paths[:3]))}{', ...' * (len(paths) > 3)}")
        note(_summary(counts, counts["read"], in_place=self.in_place))
        if counts["failed"]:
            return FAILED
        return (
            WOULD_CHANGE if (counts["changes"] and not self.in_place) or (self.strict and counts["kept"]) else STANDARD
        )

    def _examine(self, path: Path) -> _Outcome:
        try:
            document = self._read(path)
            text, findings = revise(document, self.normalizers)
            if self.in_place and text != document.source:
                document.save(text)
        except (ParanormError, OSError) as error:
            return _Outcome(error=explanation(error))
        diff = _diff(document, text) if self.diff and text != document.source else b""
        return _Outcome(findings, diff, None, document.has_skipped_text and not document.has_checked_text)

    def _read(self, path: Path) -> Document:
        name, format = input_name(path), "text" if self.field else self.format or get_named_format(path)
        if self.in_place and path.exists() and not path.is_file():
            raise ParanormError(f"{path} is not a regular file, and cannot be replaced")
        with opened(path) as stream:
            document = decode_document(read_whole(stream, name), format, name)
        if self.field:
            from paranorm.check.fields import with_field

            return with_field(document, self.field)
        return document


def paths_to_read(given: Sequence[Path] | None, configuration: Configuration, *, in_place: bool) -> Sequence[Path]:
    paths = given or configuration.paths or [_STDIN if in_place or _has_input() else Path()]
    if in_place and _STDIN in paths:
        raise ParanormError("--in-place needs files or folders: name them, or list them as paths in paranorm.toml")
    return paths


def _has_input() -> bool:
    """Whether text is piped in. The standard input of a CI job is often an empty pipe."""
    mode = os.fstat(0).st_mode
    if stat.S_ISFIFO(mode) and sys.platform != "win32":
        poller = select.poll()
        poller.register(0)
        return any(events & select.POLLIN for _, events in poller.poll())
    return stat.S_ISREG(mode) and os.fstat(0).st_size > 0


def _refuse_several_languages(files: Iterable[Path]) -> None:
    entries = ((path, BY_SUFFIX.get(path.suffix.lower())) for path in files)
    locales = {by_path.locale for path, entry in entries if entry and (by_path := find_path_locale(path, entry))}
    langs = sorted({base_language(locale) for locale in locales if locale and locale != UNDETERMINED})
    if len(langs) > 1:
        raise ParanormError(f"the files are in {', '.join(langs)}: name the rules' language with --lang")


def _diff(document: Document, text: str) -> bytes:
    from paranorm.check.differences import diff_header
    from paranorm.check.rendering import document_diff

    return encode(diff_header(document.name)) + document_diff(document, text, colour=wants_colour())


def _count_outcomes(
    outcomes: Iterable[tuple[Path, _Outcome]], counts: Counter[str], skipped: SkippedPaths
) -> Iterator[_Outcome]:
    for path, outcome in outcomes:
        if outcome.error:
            print_error(outcome.error)
        elif outcome.is_in_other_language:
            skipped.add_path(path, "in a language without rules")
        else:
            counts["read"] += 1
        changes = sum(not finding.kept for finding in outcome.findings)
        counts.update(
            changes=changes, kept=len(outcome.findings) - changes, files=bool(changes), failed=bool(outcome.error)
        )
        yield outcome


def write_report(lines: Iterable[str]) -> None:
    _write_all(map(encode, lines))


def _write_all(pieces: Iterable[bytes]) -> None:
    """A closed pipe stops neither the work nor its status."""
    for piece in pieces:
        _unless_closed(lambda: sys.stdout.buffer.write(piece))  # noqa: B023
    _unless_closed(sys.stdout.flush)


def _unless_closed(write: Callable[[], object]) -> None:
    try:
        write()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _summary(counts: Counter[str], files: int, *, in_place: bool) -> str:
    verb = "changed" if in_place else "would change"
    parts = [f"nothing {verb} in {counted(files, 'file')}"]
    if counts["changes"]:
        parts = [f"{counted(counts['changes'], 'wording')} {verb} in {counts['files']:,} of {counted(files, 'file')}"]
    if counts["kept"]:
        parts.append(f"{counted(counts['kept'], 'wording')} to change by hand")
    if counts["failed"]:
        parts.append(f"{counted(counts['failed'], 'file')} failed")
    return "; ".join(parts)
