"""Decide which paths a project ignores: by asking git in a repository, and by gitignore patterns elsewhere."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

type PathPredicate = Callable[[Path], bool]


class IgnorePatterns:
    """Gitignore patterns that apply below `directory`. As in git, an invalid pattern matches nothing."""

    def __init__(self, directory: Path, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec, PathSpec

        self._directory, self._file_spec = directory, GitIgnoreSpec.from_lines([])
        for line in lines:
            with suppress(ValueError):
                self._file_spec += GitIgnoreSpec.from_lines([line])
        # GitIgnoreSpec ranks `*` above a later `!*/`. For a directory, git takes the last pattern that matches.
        self._directory_spec = PathSpec(self._file_spec.patterns)

    def match_path(self, path: Path) -> bool | None:
        """Return whether `path` is ignored, or None if no pattern matches it."""
        relative = os.path.relpath(path, self._directory)
        if path.is_dir():
            return self._directory_spec.check_file(f"{relative}/").include
        return self._file_spec.check_file(relative).include


def find_repository_root(directory: Path) -> Path | None:
    absolute = Path(os.path.abspath(directory))  # noqa: PTH100
    return next((parent for parent in (absolute, *absolute.parents) if (parent / ".git").exists()), None)


def build_ignore_predicate(directory: Path) -> PathPredicate:
    """The predicate takes the paths of a top-down walk of `directory`, which does not enter ignored directories."""
    root = find_repository_root(directory)
    if root and (ignored := _list_ignored_paths(directory)) is not None:
        return ignored.__contains__
    stacks: dict[Path, list[IgnorePatterns]] = {}

    def get_stack(parent: Path) -> list[IgnorePatterns]:
        if parent not in stacks:
            stacks[parent] = ([] if parent in (root, parent.parent) else get_stack(parent.parent)) + _read_patterns(
                parent
            )
        return stacks[parent]

    return lambda path: _is_ignored(path, get_stack(Path(os.path.abspath(path.parent))))  # noqa: PTH100


def _list_ignored_paths(directory: Path) -> set[Path] | None:
    """Return None if git is not installed, or refuses the repository. A tracked file is never ignored."""
    import subprocess

    # A hook's GIT_DIR and GIT_INDEX_FILE describe the repository of the current directory, which may be another.
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_INDEX_FILE")}
    command = "git -c core.fsmonitor=false ls-files -z --others --ignored --exclude-standard --directory"
    try:
        result = subprocess.run(command.split(), cwd=directory, env=environment, capture_output=True, check=True)
    except OSError, subprocess.CalledProcessError:
        return None
    return {directory / name for name in os.fsdecode(result.stdout).split("\0") if name}


def _read_patterns(directory: Path) -> list[IgnorePatterns]:
    files = (directory / name for name in (".git/info/exclude", ".gitignore"))
    texts = (file.read_text(encoding="utf-8-sig", errors="surrogateescape") for file in files if file.is_file())
    return [IgnorePatterns(directory, text.split("\n")) for text in texts]


def _is_ignored(path: Path, stack: Sequence[IgnorePatterns]) -> bool:
    """The nearest file with a matching pattern decides."""
    matches = (patterns.match_path(path) for patterns in reversed(stack))
    return next((match for match in matches if match is not None), False)
