"""Say why a sentence was rewritten: each rule, its figures, and the corpus sentences behind it."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from paranorm.counts import counted
from paranorm.files import StrPath
from paranorm.filter.description import describe
from paranorm.filter.normalizer import Explanation, Normalizer
from paranorm.filter.rules import Rule, RuleSet


class Example(NamedTuple):
    """Two corpus sentences, and the translation that they share."""

    minor_sentence: str
    major_sentence: str
    pivot_lang: str
    translation: str


class Evidence(NamedTuple):
    examples: Sequence[Example] = ()
    score_lines: Sequence[str] = ()
    is_in_context: bool = True
    """Whether the rule applies to the first sentence of each example."""


def read_evidence(db: StrPath | None, rules: Collection[Rule], lang: str | None, per_rule: int) -> dict[str, Evidence]:
    """Return the evidence for `rules` by rule id, with at most `per_rule` examples each."""
    # Explaining with a pack needs no DuckDB.
    from paranorm.review.scores import rule_terms, term_lines
    from paranorm.store.database import has_relation, reading

    query = f"""
        SELECT rule_id, {", ".join(Example._fields)} FROM rule_evidence
        WHERE list_contains(?::VARCHAR[], rule_id)
        QUALIFY place = min(place) OVER (PARTITION BY lang, rule_id, minor_sentence, major_sentence)
        ORDER BY place
    """
    examples = defaultdict(list)
    with reading(db) as connection:
        if has_relation(connection, "rule_evidence"):
            for rule_id, *fields in connection.execute(query, [[rule.rule_id for rule in rules]]).fetchall():
                examples[rule_id].append(Example(*fields))
        evidence = {}
        for rule in rules:
            in_context = _select_examples_in_context(rule, lang, examples[rule.rule_id])
            score_lines = list(term_lines(rule_terms(connection, rule.rule_id)))
            shown = (in_context or examples[rule.rule_id])[:per_rule]
            evidence[rule.rule_id] = Evidence(shown, score_lines, bool(in_context))
        return evidence


def _select_examples_in_context(rule: Rule, lang: str | None, examples: Sequence[Example]) -> list[Example]:
    """Return the `examples` that `rule` matches. Their sentences are swapped if a decision reversed the rule."""
    normalizer = Normalizer(RuleSet([rule], lang))
    swapped = [
        each._replace(minor_sentence=each.major_sentence, major_sentence=each.minor_sentence) for each in examples
    ]
    for candidates in (examples, swapped):
        if matches := [each for each in candidates if normalizer.find(each.minor_sentence, whole=True)]:
            return matches
    return []


def explanation_lines(text: str, explanation: Explanation, evidence: Mapping[str, Evidence]) -> Iterator[str]:
    yield text
    yield f"=> {explanation.text}" if explanation.rewrites else "No rule applies."
    for number, rewrite in enumerate(explanation.rewrites, 1):
        chained = f", after an earlier rewrite (pass {rewrite.step})" * (rewrite.step > 1)
        yield ""
        yield f'{number}. "{rewrite.before}" => "{rewrite.after}" at {rewrite.start}-{rewrite.end}{chained}'
        yield f"   rule {rewrite.rule.rule_id}: {describe(rewrite.rule)}"
        yield f"   {_figures(rewrite.rule)}"
        examples, score_lines, is_in_context = evidence.get(rewrite.rule.rule_id, Evidence())
        if examples and not is_in_context:
            yield "   No stored pair has this rule's context. These are from another context:"
        for example in examples:
            yield f"   - {example.minor_sentence}"
            yield f"     {example.major_sentence}"
            yield f"     {example.pivot_lang}: {example.translation}"
        yield from (f"   {line}" for line in score_lines)


def _figures(rule: Rule) -> str:
    if not rule.is_mined:
        return "written by a person, not mined"
    figures = [
        f"confidence {math.floor(100 * rule.confidence + 1e-9) / 100:.2f}",
        f"support {counted(rule.support, 'group')}",
        f"frequency {rule.minor_frequency:,} against {rule.major_frequency:,}",
        rule.pos,
        rule.pivots and f"pivots {', '.join(rule.pivots)}",
        f"{rule.method} method",
    ]
    return "; ".join(str(figure) for figure in figures if figure)
