"""Compare the units of a project with those of an earlier commit."""

import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.formats.document import decode_document
from paranorm.terminology.locating import Identity, Located, list_identities
from paranorm.terminology.scope import Scope


class Baseline:
    def __init__(self, commit: str, scope: Scope, source_paths: Mapping[Path, set[Path]]) -> None:
        self._commit, self._scope, self._source_paths = commit, scope, source_paths
        self._get_identities = cache(self._read_identities)

    def is_changed(self, path: Path, located: Located) -> bool:
        """Return whether the commit lacks the text that the finding is in, or the source text of that."""
        if located.identity not in self._get_identities(path):
            return True
        (key, context, text), source = located.identity, located.finding.source
        if source is None or source in (key, text) or not (source_paths := self._source_paths.get(path)):
            return False
        return not any((key, context, source) in self._get_identities(each) for each in source_paths)

    def _read_identities(self, path: Path) -> set[Identity]:
        result = _run_git(path.parent, "cat-file", "blob", f"{self._commit}:./{path.name}")
        if result.returncode:
            return set()
        document = self._scope.open_document(path)
        try:
            return list_identities(decode_document(result.stdout, document.format.name, document.name))
        except ParanormError:  # nothing of a file that did not parse was checked then
            return set()


def resolve_commit(reference: str, directory: Path) -> str:
    result = _run_git(directory, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{reference}^{{commit}}")
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip() or "a shallow clone may lack it: fetch more history"
        raise ParanormError(f"--baseline-commit {reference} is no commit ({reason})")
    return result.stdout.decode().strip()


def _run_git(directory: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=directory, capture_output=True, check=False)
    except FileNotFoundError:
        raise ParanormError("--baseline-commit needs git on the PATH") from None
