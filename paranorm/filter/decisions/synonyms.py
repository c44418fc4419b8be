"""Apply a person's decisions to pairs of synonyms, by taking each pair as a rule in either direction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import Decision
from paranorm.filter.rules import Rule, RuleSet
from paranorm.text.case import fold


class Synonym(NamedTuple):
    """The fields are those of the synonyms table, which documents them."""

    phrase_a: str
    phrase_b: str
    confidence: float = 1.0
    support: int = 0
    pivots: Sequence[str] = ()


def decide_synonyms(pairs: Sequence[Synonym], mined: RuleSet, decisions: Sequence[Decision]) -> list[Synonym]:
    """A pair goes when either direction is blocked, and an added rule gives one. A preference changes none."""
    decisions = [
        decision for decision in _by_wording(decisions, mined) if decision.action in ("block", "add", "report")
    ]
    if not decisions:
        return list(pairs)
    # Each direction has a context of its own, so that one pair does not lead on to the next.
    rules = [
        Rule(f"{number}{side}", minor, major, f"pair{number}{side}", method="synonym")
        for number, pair in enumerate(pairs)
        for side, minor, major in (("a", *pair[:2]), ("b", *pair[1::-1]))
    ]
    blocks = [decision for decision in decisions if decision.action == "block"]
    left = {rule.rule_id for rule in apply_decisions(RuleSet(rules, mined.lang), blocks).rules}
    kept = [pair for number, pair in enumerate(pairs) if {f"{number}a", f"{number}b"} <= left]
    added = [
        Synonym(rule.minor, rule.major)
        for rule in apply_decisions(RuleSet([], mined.lang), decisions).rules
        if not (rule.at_head or rule.at_end) and fold(rule.minor) != fold(rule.major)
    ]
    return list({frozenset(map(fold, pair[:2])): pair for pair in (*kept, *added)}.values())


def _by_wording(decisions: Sequence[Decision], mined: RuleSet) -> Iterator[Decision]:
    """A block of a mined rule's id becomes a block of its two wordings."""
    by_id = {rule.rule_id: rule for rule in mined.rules}
    for decision in decisions:
        rule = by_id.get(decision.minor or "") if decision.action == "block" and not decision.major else None
        yield decision._replace(minor=rule.minor, major=rule.major) if rule else decision
