"""A project's settings for checking and fixing its files: paranorm.toml, or [tool.paranorm] in pyproject.toml."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from paranorm.check.ignoring import IgnorePatterns
from paranorm.errors import ParanormError
from paranorm.filter.sources import starter_packs

_TEXT, _LIST = "a string", "a list of strings"
_STRING_OR_LIST_KEYS = ("rules", "decisions")
_KINDS = dict.fromkeys(("db", "lang"), _TEXT) | dict.fromkeys(
    ("rules", "decisions", "paths", "exclude", "select", "ignore"), _LIST
)
_KINDS["min-confidence"] = "a number"
_KINDS["overrides"] = _TABLES = "a list of tables"


class Override(NamedTuple):
    """The checks for the files that match `paths`, which are gitignore patterns."""

    paths: Sequence[str]
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()


class Configuration(NamedTuple):
    """The paths are relative to the current folder. The patterns to exclude are relative to `folder`."""

    folder: Path = Path()
    rules: list[str] | None = None
    db: Path | None = None
    decisions: list[Path] | None = None
    lang: str | None = None
    min_confidence: float = 0.0
    paths: Sequence[Path] = ()
    exclude: Sequence[str] = ()
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    overrides: Sequence[Override] = ()

    def exclusion(self) -> Callable[[Path], bool]:
        if not self.exclude:
            return lambda path: False
        patterns = IgnorePatterns(self.folder, self.exclude)
        return lambda path: bool(patterns.match_path(path))


def load_configuration(path: Path | None) -> Configuration:
    return read_configuration(path) if path else find_configuration() or Configuration()


def find_configuration() -> Configuration | None:
    """That of the current folder, or of the nearest one above it within the same repository."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        for name in ("paranorm.toml", "pyproject.toml"):
            path = Path(os.path.relpath(folder / name))
            if path.is_file() and (table := _table(path)) is not None:
                return _configuration(table, path)
        if (folder / ".git").exists():
            break
    return None


def read_configuration(path: Path) -> Configuration:
    table = _table(path)
    if table is None:
        raise ParanormError(f"{path} has no [tool.paranorm]")
    return _configuration(table, path)


def _table(path: Path) -> Any:
    import tomllib

    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ParanormError(f"{path} is not valid TOML in UTF-8: {error}") from None
    tools = content.get("tool")
    if isinstance(tools, dict) and "paranorm" in tools:
        return tools["paranorm"]
    return None if path.name == "pyproject.toml" else content


def _configuration(table: Any, path: Path) -> Configuration:
    if not isinstance(table, dict):
        raise ParanormError(f"{path}: tool.paranorm must be a table")
    table = {
        key: [value] if key in _STRING_OR_LIST_KEYS and isinstance(value, str) else value
        for key, value in table.items()
    }
    for key, value in table.items():
        if key not in _KINDS:
            raise ParanormError(f"{path} has an unknown setting, {key}: there are {', '.join(_KINDS)}")
        if _kind(value) != _KINDS[key]:
            raise ParanormError(f"{path}: {key} must be {_KINDS[key]}")
    if "rules" in table and "db" in table:
        raise ParanormError(f"{path} names both rules and db: keep one")
    folder, rules = path.parent, table.get("rules", [])
    return Configuration(
        folder,
        [name if name.lower() in starter_packs() else os.path.join(folder, name) for name in rules] or None,  # noqa: PTH118
        folder / table["db"] if "db" in table else None,
        [folder / name for name in table.get("decisions", [])] or None,
        table.get("lang"),
        table.get("min-confidence", 0.0),
        [folder / name for name in table.get("paths", ["."])],
        table.get("exclude", ()),
        table.get("select", ()),
        table.get("ignore", ()),
        [_parse_override(each, path) for each in table.get("overrides", ())],
    )


def _parse_override(table: dict[str, Any], path: Path) -> Override:
    if "paths" not in table or any(
        key not in Override._fields or _kind(value) != _LIST for key, value in table.items()
    ):
        raise ParanormError(f"{path}: an override has paths, and select or ignore, each {_LIST}")
    return Override(**table)


def _kind(value: Any) -> str | None:
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        return _TABLES
    if isinstance(value, list):
        return _LIST if all(isinstance(item, str) for item in value) else None
    return {str: _TEXT, int: "a number", float: "a number"}.get(type(value))
