"""One normalizer for each language that the rules or decisions of a run name."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import RuleSet
from paranorm.text.codes import matching
from paranorm.text.languages import base_language

if TYPE_CHECKING:
    from paranorm.filter.decisions.file import Decision


class NormalizerSet:
    """`default` serves text in `lang`, and text that declares no language. The others are built on first use.

    If `lang` is None, the default rules apply to every language. `other_rule_sets` each have a language.
    """

    def __init__(
        self,
        default: Normalizer,
        lang: str | None = None,
        other_rule_sets: Sequence[RuleSet] = (),
        decisions: Sequence[Decision] = (),
        min_confidence: float = 0.0,
        undecided_rules: RuleSet | None = None,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
    ) -> None:
        self.default, self.lang = default, lang or default.rule_set.lang
        self._rule_sets = {rule_set.lang or "": rule_set for rule_set in other_rule_sets}
        self._decisions, self._min_confidence, self._undecided_rules = decisions, min_confidence, undecided_rules
        self._select, self._ignore = select, ignore
        named = {*self._rule_sets, *(decision.lang for decision in decisions if decision.lang)}
        self.other_langs = sorted(code for code in named if base_language(code) != base_language(self.lang or ""))
        self.has_rules_without_language = not self.lang and (
            not self.other_langs or bool(undecided_rules and undecided_rules.rules)
        )
        self._normalizers: dict[str, Normalizer | None] = {}

    def select_normalizer(self, lang: str | None) -> Normalizer | None:
        """Return the normalizer for text that declares `lang`, or None if nothing applies to that language."""
        if lang is None or (self.lang and matching(self.lang, [lang])) or not (self.lang or self.other_langs):
            return self.default
        if lang not in self._normalizers:
            self._normalizers[lang] = self._build_normalizer(lang)
        return self._normalizers[lang]

    def _build_normalizer(self, lang: str) -> Normalizer | None:
        codes = [code for code in self.other_langs if matching(code, [lang])]
        decisions = [each for each in self._decisions if each.lang in codes or not (each.lang or self.lang)]
        rule_set = next((self._rule_sets[code] for code in codes if code in self._rule_sets), None)
        if not self.lang and self._undecided_rules and self._undecided_rules.rules:
            rule_set = self._undecided_rules._replace(lang=lang)
        if rule_set is None and not decisions:
            return None
        return Normalizer(
            rule_set or RuleSet([], lang),
            min_confidence=self._min_confidence,
            decisions=decisions,
            select=self._select,
            ignore=self._ignore,
        )
