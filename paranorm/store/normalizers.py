"""Build normalizers from a database, packs, rule files and decisions. DuckDB is imported only for a database."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.files import database_path
from paranorm.filter.multilingual import NormalizerSet
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import RuleSet
from paranorm.filter.sources import open_rule_sets, open_rules, starter_packs
from paranorm.text.languages import standard_code


def find_normalizers(
    db: Path | None,
    rules: list[str] | None,
    lang: str | None,
    min_confidence: float,
    decision_files: list[Path] | None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    *,
    use_default_database: bool = True,
    warn: Callable[[str], None] = lambda message: None,
) -> NormalizerSet:
    """Build the normalizers for rules and decisions in any number of languages. Decisions need no other rules."""
    lang, decisions = lang and standard_code(lang), []
    if decision_files:
        from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, read_decisions

        # The languages of a glossary must not select the language of the rules.
        given = read_decisions(decision_files, lang)
        decisions = [each for each in given if each.action not in GLOSSARY_ACTIONS]
        if len(decisions) < len(given):
            warn("The decisions term, allow and forbid need the source text: only paranorm check applies them.")
    if rules and not db:
        rule_set, *others = open_rule_sets(rules, lang)
    elif decision_files and not db and not (use_default_database and _has_default_database()):
        rule_set, others = RuleSet([], lang), []
    else:
        rule_set, others = find_rule_set(db, rules, lang, warn), []
    decided_langs = {decision.lang for decision in decisions}
    if not rule_set.lang and len(decided_langs) == 1:
        rule_set = rule_set._replace(lang=decided_langs.pop())
    default = Normalizer(rule_set, min_confidence=min_confidence, decisions=decisions, select=select, ignore=ignore)
    # The rules for en, with --lang en-GB, leave the en-US of a bilingual file alone.
    lang = max(lang or "", rule_set.lang or "", key=len) or None
    return NormalizerSet(default, lang, others, decisions, min_confidence, rule_set, select, ignore)


def _has_default_database() -> bool:
    return bool(os.environ.get("PARANORM_DB")) or database_path(None).exists()


def find_rule_set(db: Path | None, rules: list[str] | None, lang: str | None, warn: Callable[[str], None]) -> RuleSet:
    if rules is not None and db is not None:
        raise ParanormError("give either --db or --rules, not both")
    if rules is not None:
        return open_rules(rules, lang)
    path = database_path(db)
    if not path.exists():
        raise ParanormError(
            f"no rules, since there is no database at {path}: name a starter pack ({', '.join(starter_packs())}) or "
            "a phrase list with --rules, or mine your own with paranorm load and paranorm mine"
        )
    from paranorm.store.finished_rules import read_rules

    return read_rules(path, lang, warn=warn)
