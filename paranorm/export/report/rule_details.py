"""What the report shows of an open rule: its examples, and the effect of blocking it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from paranorm.export.report.choices import build_pair_key, build_rule_key
from paranorm.export.report.effects import EffectCalculator
from paranorm.export.report.examples import SharedPair, Use, find_uses, handiest, shared_pair
from paranorm.filter.decisions.file import Decision
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import Rule, RuleSet

_EXAMPLE_COUNT = 3
_OTHER_CONTEXT_EXAMPLE_COUNT = 2


def build_rule_details(
    calculator: EffectCalculator, rules: Sequence[Rule], evidence: Mapping[str, Sequence[Sequence[str]]]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the key and the details of each rule and of each pair of wordings. Empty fields are omitted."""
    for rule in rules:
        rewrites = calculator.rewrites.get(rule.rule_id, ())
        sentences = {sentence for sentence, _ in rewrites}
        replacements = {
            Use(sentence, each.start, each.end): each.after for sentence, each in rewrites if each.step == 1
        }
        effect = calculator.measure_rule_block(rule.rule_id)
        fallback_count = len(sentences - effect.outputs.keys())
        details = {
            "sentenceCount": len(sentences),
            "changes": [(*use.marked(), replacements[use]) for use in handiest(replacements, _EXAMPLE_COUNT)],
            "pairs": _select_pairs(rule, calculator.published.lang, evidence.get(rule.rule_id, ())),
            "effects": {"block": effect.to_json() | ({"fallbackCount": fallback_count} if fallback_count else {})},
        }
        yield build_rule_key(rule), {name: value for name, value in details.items() if value}
    for key, rule in {build_pair_key(rule): rule for rule in rules if rule.minor != rule.major}.items():
        yield key, {"effects": {"block": calculator.measure([Decision("block", rule.minor, rule.major)]).to_json()}}


def _select_pairs(rule: Rule, lang: str | None, rows: Sequence[Sequence[str]]) -> list[SharedPair]:
    """Return the evidence `rows` that have the context of `rule` or, if there are none, rows from other contexts."""
    if not rows:
        return []
    uses = find_uses(Normalizer(RuleSet([rule], lang)), [row[0] for row in rows])[rule.rule_id]
    pairs = [shared_pair(rule, row, uses) for row in rows]
    return [pair for pair in pairs if pair.is_in_context][:_EXAMPLE_COUNT] or pairs[:_OTHER_CONTEXT_EXAMPLE_COUNT]
