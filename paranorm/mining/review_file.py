"""A review of wording pairs, which the adaptive method counts as evidence."""

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.decisions.file import read_decisions
from paranorm.text.case import plain
from paranorm.text.languages import covers


def read_review(path: StrPath | None, lang: str) -> list[list[str]]:
    """The minor wording, the major one and the action of each pair in a decisions file. The last word on one holds."""
    actions: dict[tuple[str, str], str] = {}
    for decision in read_decisions(path) if path else ():
        if decision.action not in ("block", "prefer") or not (decision.minor and decision.major):
            raise ParanormError(f"{path}: a review only blocks or prefers pairs (block check => bill), not: {decision}")
        if decision.lang is None or covers(decision.lang, lang):
            minor, major = plain(decision.minor), plain(decision.major)
            if actions.get((major, minor)) == decision.action == "prefer":
                del actions[major, minor]
            actions[minor, major] = decision.action
    return [[*pair, action] for pair, action in actions.items()]
