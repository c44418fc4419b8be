"""Group the recorded decisions into choices: the units that the page shows and undoes."""

from collections.abc import Collection, Mapping, Sequence
from itertools import permutations

from paranorm.filter.decisions.file import GLOSSARY_ACTIONS, Decision
from paranorm.filter.rules import Rule, Variant
from paranorm.text.case import fold

Choices = dict[str, dict[int, Decision]]
"""Decisions by their number, grouped by the key of their choice. The page's scripts build the same keys."""


def build_family_key(family: Sequence[Variant]) -> str:
    """The key has the wordings, since ranks change when the corpus is mined again."""
    return "\t".join(["family", *sorted(member.wording for member in family)])


def build_rule_key(rule: Rule) -> str:
    return f"rule\t{rule.rule_id}\t{rule.minor}\t{rule.major}"


def build_pair_key(rule: Rule) -> str:
    return f"pair\t{rule.minor}\t{rule.major}"


def group_decisions(
    decisions: Mapping[int, Decision], lang: str, rules: Sequence[Rule], families: Sequence[Sequence[Variant]]
) -> Choices:
    """Assign each decision to a term, a family, a rule or a pair of wordings, or else to a choice of its own."""
    family_by_form = {
        fold(form): family for family in families for member in family for form in (*member.forms, member.wording)
    }
    rule_by_id = {rule.rule_id: rule for rule in rules}
    rule_by_pair = {(fold(rule.minor), fold(rule.major)): rule for rule in rules}
    blocked_pairs = {_fold_sides(each) for each in decisions.values() if each.action == "block" and each.lang == lang}

    def build_key(decision: Decision) -> str:
        action, (minor, major) = decision.action, _fold_sides(decision)
        if action in GLOSSARY_ACTIONS:
            return f"term\t{decision.lang}\t{(decision.minor or '').lower()}"
        if decision.lang == lang and action in ("block", "prefer"):
            if action == "block" and not major and decision.minor in rule_by_id:
                return build_rule_key(rule_by_id[decision.minor])
            family = family_by_form.get(minor or major)
            is_pair_block = action == "block" and bool(major)
            is_within_family = family is family_by_form.get(major or minor)
            if family and is_within_family and (not is_pair_block or _is_rejected(family, blocked_pairs)):
                return build_family_key(family)
            if is_pair_block and (minor, major) in rule_by_pair:
                return build_pair_key(rule_by_pair[minor, major])
        return f"other\t{decision.lang}\t{decision}"

    choices: Choices = {}
    for number, decision in decisions.items():
        choices.setdefault(build_key(decision), {})[number] = decision
    return choices


def _fold_sides(decision: Decision) -> tuple[str, str]:
    return fold(decision.minor or ""), fold(decision.major or "")


def _is_rejected(family: Sequence[Variant], blocked_pairs: Collection[tuple[str, str]]) -> bool:
    return all(pair in blocked_pairs for pair in permutations((fold(member.wording) for member in family), 2))
