"""Which checks and which categories of rules apply to a file."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from paranorm.check.configuration import Configuration
from paranorm.check.findings import Check
from paranorm.check.ignoring import IgnorePatterns
from paranorm.errors import ParanormError
from paranorm.filter.categories import CATEGORIES
from paranorm.lists import comma_list


class Selection:
    """`select` on the command line replaces that of the configuration, and `ignore` adds to it.

    The name `rule` stands for a user's own rules and every category of mined rules.
    """

    CATEGORIES = frozenset(CATEGORIES)

    def __init__(self, settings: Configuration, select: Sequence[str], ignore: Sequence[str]) -> None:
        self._requested, self._ignored = _expand_names(select), _expand_names(ignore)
        self._default = (self._requested or _expand_names(settings.select) or _expand_names(Check)) - _expand_names(
            settings.ignore
        ) | self._requested
        self._overrides = [
            (IgnorePatterns(settings.folder, each.paths), _expand_names(each.select), _expand_names(each.ignore))
            for each in settings.overrides
        ]
        self._get_names = cache(self._resolve_names)

    def is_selected_anywhere(self, check: Check) -> bool:
        return check not in self._ignored and any(
            check in names for names in (self._default, *(each[1] for each in self._overrides))
        )

    def is_selected(self, check: Check, path: Path) -> bool:
        return check in self._get_names(path)

    def get_categories(self, path: Path) -> frozenset[str] | None:
        """Return the categories of the mined rules for `path`, or None if no rule at all applies to it."""
        names = self._get_names(path)
        return names & self.CATEGORIES if Check.RULE in names or names & self.CATEGORIES else None

    def _resolve_names(self, path: Path) -> frozenset[str]:
        names = self._default
        for patterns, selected, ignored in self._overrides:
            if patterns.match_path(path):
                names = (selected or names) - ignored
        return (names & self._requested if self._requested else names) - self._ignored


def _expand_names(values: Iterable[str]) -> frozenset[str]:
    names = frozenset(name for value in values for name in comma_list(value))
    if unknown := names - {*Check, *CATEGORIES}:
        raise ParanormError(f"there is no check {min(unknown)!r}: choose from {', '.join([*Check, *CATEGORIES])}")
    return names | set(CATEGORIES) if Check.RULE in names else names
