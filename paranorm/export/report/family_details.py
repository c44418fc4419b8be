"""What the report shows of an open family: its evidence, and the effect of each possible choice."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import Any

from paranorm.export.report.choices import Choices, build_family_key
from paranorm.export.report.effects import Effect, EffectCalculator
from paranorm.export.report.examples import Use, exchanged, find_uses, handiest, mark_change, places
from paranorm.filter.decisions.file import Decision
from paranorm.filter.rules import Rule, Variant
from paranorm.text.boundaries import UNSPACED
from paranorm.text.case import fold
from paranorm.variants.listing import decided_families
from paranorm.variants.places import wording_finder

# By family size, the largest number of excluded wordings for which effects are measured. Larger families have none.
_MAX_EXCLUDED_COUNTS = {2: 1, 3: 2, 4: 2, 5: 1, 6: 1}
_CHANGE_EXAMPLE_COUNT = 2
_CHANGE_CANDIDATE_COUNT = 10


def build_family_details(
    calculator: EffectCalculator,
    rules: Sequence[Rule],
    evidence: Mapping[int, Sequence[Mapping[str, Any]]],
    recorded_choices: Choices,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each family's key and details.

    A key of `effects` is "recorded", "rejected", or the index of the standard, a colon and the indexes of the excluded
    wordings, such as "0:1,2". `previews[standard][wording]` has the examples for one wording under one standard.
    """
    builder = _FamilyDetailsBuilder(calculator, rules)
    for family in decided_families(calculator.published):
        key = build_family_key(family)
        details = builder.build_details(family, list(recorded_choices.get(key, {}).values()))
        yield key, details | {"examples": list(map(_mark_example, evidence.get(family[0].family, ())))}


class _FamilyDetailsBuilder:
    def __init__(self, calculator: EffectCalculator, rules: Sequence[Rule]) -> None:
        rule_set = calculator.published
        self._calculator = calculator
        self._finder = wording_finder(rule_set.variants, rule_set.lang)
        self._uses = find_uses(self._finder, calculator.sentences)
        self._wordings_by_output: dict[str, set[str]] = {}
        self._form_pairs: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for swap in rule_set.variant_swaps:
            self._form_pairs[swap.wording, swap.standard].append((swap.minor, swap.major))
        self._rule_pairs = {(fold(rule.minor), fold(rule.major)) for rule in rules}

    def build_details(self, family: Sequence[Variant], recorded: Sequence[Decision]) -> dict[str, Any]:
        measure, size = self._calculator.measure, len(family)
        rejected_pairs = self._list_rejected_pairs(family)
        effects = {"rejected": measure([Decision("block", *pair) for pair in rejected_pairs], recorded).to_json()}
        if recorded:
            effects["recorded"] = measure([], recorded).to_json() | self._count_replacements(family, {})
        previews = []
        for standard, excluded in _list_options(size):
            effect = measure(_build_decisions(family, standard, excluded), recorded)
            option = f"{'' if standard is None else standard}:{','.join(map(str, excluded))}"
            effects[option] = effect.to_json()
            if standard is not None:
                effects[option] |= self._count_replacements(family, effect.outputs)
                if not excluded:
                    previews.append([self._build_preview(member, family[standard], effect) for member in family])
        return {
            "sentenceCounts": [len({use.sentence for use in self._uses[member.wording]}) for member in family],
            "rejectedPairs": rejected_pairs,
            "effects": effects,
            "previews": previews,
        }

    def _list_rejected_pairs(self, family: Sequence[Variant]) -> list[tuple[str, str]]:
        """Return every ordered pair of wordings, and each pair of their forms that a swap or a rule connects."""
        pairs = []
        for source, target in permutations(family, 2):
            pairs += [(source.wording, target.wording), *self._form_pairs[source.wording, target.wording]]
            pairs += [
                (minor, major)
                for minor in (source.wording, *source.forms)
                for major in (target.wording, *target.forms)
                if (fold(minor), fold(major)) in self._rule_pairs
            ]
        return [(minor, major) for minor, major in dict.fromkeys(pairs) if minor != major]

    def _find_replaced_sentences(self, member: Variant, changed_outputs: Mapping[str, str]) -> dict[str, str]:
        """Return the output of each sentence that has the wording of `member` before the filter and not after it."""
        wording, published = member.wording, self._calculator.outputs
        outputs = {
            sentence: output
            for sentence, _, _ in self._uses[wording]
            if (output := changed_outputs.get(sentence, published[sentence])) != sentence
        }
        candidates = set(outputs.values())
        if UNSPACED.fullmatch(wording[:1]):
            # A substring test spares most outputs the scan, which runs the word segmenter.
            forms = [fold(form) for form in (wording, *member.forms)]
            candidates = {output for output in candidates if any(map(fold(output).__contains__, forms))}
        if unscanned := {output: set[str]() for output in candidates if output not in self._wordings_by_output}:
            for found_wording, uses in find_uses(self._finder, list(unscanned)).items():
                for use in uses:
                    unscanned[use.sentence].add(found_wording)
            self._wordings_by_output |= unscanned
        return {
            sentence: text
            for sentence, text in outputs.items()
            if text not in candidates or wording not in self._wordings_by_output[text]
        }

    def _count_replacements(self, family: Sequence[Variant], changed_outputs: Mapping[str, str]) -> dict[str, object]:
        counts = [len(self._find_replaced_sentences(member, changed_outputs)) for member in family]
        return {"replacedCounts": counts} if any(counts) else {}

    def _build_preview(self, member: Variant, standard: Variant, effect: Effect) -> dict[str, Any] | None:
        if member is standard:
            return None
        uses, outputs = self._uses[member.wording], self._find_replaced_sentences(member, effect.outputs)
        replaced_uses = handiest((use for use in uses if use.sentence in outputs), _CHANGE_CANDIDATE_COUNT)
        changes = [mark_change(use, outputs[use.sentence]) for use in replaced_uses]
        # Examples in which no other word changes come first.
        changes.sort(key=lambda change: len(change[1].split()))
        unchanged_uses: list[Use] = [
            use
            for use in uses
            if effect.outputs.get(use.sentence, self._calculator.outputs[use.sentence]) == use.sentence
        ]
        return {
            "forms": self._form_pairs[member.wording, standard.wording],
            "changes": changes[:_CHANGE_EXAMPLE_COUNT],
            "unchanged": [use.marked() for use in handiest(unchanged_uses, 1)],
        }


def _list_options(size: int) -> Iterator[tuple[int | None, tuple[int, ...]]]:
    """Yield the index of a standard, or None, with the indexes of the excluded wordings."""
    for standard in (*range(size), None):
        others = [index for index in range(size) if index != standard]
        for count in range(_MAX_EXCLUDED_COUNTS.get(size, 0) + 1):
            if count > 0 if standard is None else count < len(others):
                yield from ((standard, excluded) for excluded in combinations(others, count))


def _build_decisions(family: Sequence[Variant], standard: int | None, excluded: Collection[int]) -> list[Decision]:
    """Return the decisions that buildDecisions in families.js saves for the same option."""
    decisions = []
    for index, member in enumerate(family):
        if index in excluded:
            decisions += [Decision("block", form, None) for form in (member.wording, *member.forms)]
        elif standard is not None and index != standard:
            decisions.append(Decision("prefer", member.wording, family[standard].wording))
    return decisions


def _mark_example(example: Mapping[str, Any]) -> object:
    first, *others = map(places, example["sentences"], example["wordings"], strict=False)
    pairs = [exchanged(first, other) for other in others]
    uses = [pairs[0][0] if pairs else first[0], *(other for _, other in pairs)]
    return [use.marked() for use in uses], example["pivot_lang"], example["translation"]
