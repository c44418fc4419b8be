"""Turn --db, --rules and --lang into rules."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paranorm.cli.console import note

if TYPE_CHECKING:
    from paranorm.filter.normalizer import Normalizer
    from paranorm.filter.rules import RuleSet

Decisions = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="A file of block, prefer and add lines to apply. Repeatable.")
]


def find_normalizer(
    db: Path | None, rules: list[str] | None, lang: str | None, min_confidence: float, decisions: list[Path] | None
) -> Normalizer:
    from paranorm.filter.normalizer import Normalizer

    return Normalizer(find_rules(db, rules, lang), min_confidence=min_confidence, decisions=decisions)


def find_rules(db: Path | None, rules: list[str] | None, lang: str | None) -> RuleSet:
    from paranorm.store.normalizers import find_rule_set

    return find_rule_set(db, rules, lang, note)
