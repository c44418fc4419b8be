"""The report's examples and counts, against the filter itself."""

from itertools import permutations

import pytest

from paranorm import Normalizer, Rule, RuleSet
from paranorm.export.report.choices import build_family_key, build_pair_key, build_rule_key
from paranorm.export.report.content import report_content
from paranorm.export.report.effects import EffectCalculator
from paranorm.export.report.family_details import build_family_details
from paranorm.export.report.rule_details import build_rule_details
from paranorm.export.selection import select
from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import Decision
from paranorm.filter.rules import Swap, Variant
from paranorm.review.decisions import record
from paranorm.review.evidence import explanation_lines, read_evidence
from paranorm.store.database import reading, writing
from paranorm.store.rules import select_rules
from paranorm.variants.listing import decided_families

CHECK = Rule("r", "check", "bill", "the", "</s>", method="adaptive")
OVERLAPPING = RuleSet(
    [
        Rule("any", "cab", "taxi", method="adaptive"),
        Rule("after-a", "cab", "taxi", "a", method="adaptive"),
        Rule("longer", "take a cab", "take a taxi", method="adaptive"),
        Rule("plural", "cabs", "taxis", method="adaptive"),
        Rule("chained", "taxi rank", "taxi stand", method="adaptive"),
        Rule("third", "hackney", "cab", "the", method="adaptive"),
        Rule("clitic", "n't", "not", "do", method="adaptive"),
    ],
    "en",
    variants=[
        Variant(1, "taxi", 9, True, forms=["taxis"]),
        Variant(1, "cab", 5, forms=["cabs"]),
        Variant(1, "hackney", 1),
    ],
    variant_swaps=[
        Swap(wording, standard, wording, standard, avoid_right=["driver"])
        for wording, standard in permutations(["taxi", "cab", "hackney"], 2)
    ],
)
SENTENCES = [
    *("Call a cab.", "We take a cab.", "A cab, or a hackney?", "Find the cab rank.", "Two cabs left.", "The C&ab"),
    *("Call the hackney.", "My taxi driver waits.", "The taxi left.", "I don’t know.", "The cabin is warm."),
]


def build_details(rule, sentences=(), evidence=(), lang="en"):
    rule_set, rows = RuleSet([rule], lang), [[*pair, "xx", "…"] for pair in evidence]
    return dict(build_rule_details(EffectCalculator(rule_set, sentences, rule_set), [rule], {"r": rows}))[
        build_rule_key(rule)
    ]


def run_filter(decisions):
    """Return the outputs for SENTENCES with all of OVERLAPPING, which the report's measurements prune."""
    return Normalizer(OVERLAPPING, decisions=decisions).normalize_all(SENTENCES)


def count_differences(before, after):
    return sum(old != new for old, new in zip(before, after, strict=True))


def test_examples_are_in_the_rules_own_context_and_mark_the_place_that_changes():
    sentences = ["🙂 Check the check.", "The check bounced.", "I saw the", "check", "Bring the check"]
    found = build_details(CHECK, sentences)
    assert found["sentenceCount"] == 2
    assert found["changes"] == [("🙂 Check the ", "check", ".", "bill"), ("Bring the ", "check", "", "bill")]
    normalize = Normalizer(RuleSet([CHECK], "en"))
    for before, old, after, new in found["changes"]:
        assert normalize(before + old + after, whole=True) == before + new + after


def test_evidence_from_other_contexts_only_stands_in():
    elsewhere, own = ("A check, please.", "A bill, please."), ("Check the check.", "Bill, check the bill.")
    [pair] = build_details(CHECK, evidence=[elsewhere, own])["pairs"]
    assert (pair.minor, pair.major) == (("Check the ", "check", "."), ("Bill, check the ", "bill", "."))
    assert pair.is_in_context
    assert [pair.is_in_context for pair in build_details(CHECK, evidence=[elsewhere])["pairs"]] == [False]


@pytest.mark.parametrize(
    ("lang", "minor", "major", "pair", "before"),
    [
        ("en", "that", "it", ("I know that it is that.", "I know that it is it."), "I know that it is "),
        ("en", "cab", "taxi", ("The cabin has a cab.", "A taxi is at the cabin."), "The cabin has a "),
        ("ja", "友人", "友達", ("友人の友人です。", "友人の友達です。"), "友人の"),
    ],
)
def test_the_exchanged_occurrence_is_marked(lang, minor, major, pair, before):
    [found] = build_details(Rule("r", minor, major), evidence=[pair], lang=lang)["pairs"]
    assert (found.minor[:2], found.major[1]) == ((before, minor), major)


def test_a_preview_counts_the_replacements_and_shows_a_sentence_that_stays():
    variants = [Variant(1, "cannot", 9, True), Variant(1, "unable to", 3)]
    swaps = [Swap("unable to", "cannot", "unable to", "cannot", avoid_left=["were"])]
    sentences = ["Unable to open it", "You were unable to open it", "It cannot be", "Error: unable to read"]
    rule_set = RuleSet([], "en", variants=variants, variant_swaps=swaps)
    [(_, family)] = build_family_details(EffectCalculator(rule_set, sentences, rule_set), [], {}, {})
    preview = family["previews"][0][1]
    assert (family["sentenceCounts"], family["effects"]["1:"]) == ([1, 3], {})
    assert family["effects"]["0:"] == {"sentenceCount": 2, "replacedCounts": [0, 2]}
    assert preview["unchanged"] == [("You were ", "unable to", " open it")]
    assert ("", "Unable to", " open it", "Cannot") in preview["changes"]


def test_a_block_does_not_count_sentences_that_another_rule_rewrites_identically():
    calculator = EffectCalculator(OVERLAPPING, SENTENCES, OVERLAPPING)
    rule_details = dict(build_rule_details(calculator, OVERLAPPING.rules, {}))[build_rule_key(OVERLAPPING.rules[1])]
    assert rule_details["sentenceCount"] == 2
    assert rule_details["effects"]["block"] == {"blockedRuleIds": ["after-a"], "fallbackCount": 2}


@pytest.mark.parametrize(
    "recorded",
    [[], [Decision("block", "any", None)], [Decision("prefer", "taxi", "cab")], [Decision("add", "cabin", "cab")]],
    ids=["first-round", "block", "prefer", "add"],
)
def test_every_effect_equals_the_difference_in_the_filter_output(recorded):
    published, baseline = apply_decisions(OVERLAPPING, recorded), run_filter(recorded)
    calculator = EffectCalculator(published, SENTENCES, OVERLAPPING, recorded)
    rule_details = dict(build_rule_details(calculator, published.rules, {}))
    for rule in published.rules:
        for key, decision in (
            (build_rule_key(rule), Decision("block", rule.rule_id, None)),
            (build_pair_key(rule), Decision("block", rule.minor, rule.major)),
        ):
            expected = count_differences(baseline, run_filter([*recorded, decision]))
            assert rule_details[key]["effects"]["block"].get("sentenceCount", 0) == expected, key

    own = {number: decision for number, decision in enumerate(recorded) if decision.action == "prefer"}
    others = [decision for decision in recorded if decision.action != "prefer"]
    members = decided_families(published)[0]
    [(_, family)] = build_family_details(calculator, published.rules, {}, {build_family_key(members): own})
    assert len(family["effects"]) > 15
    for option, effect in family["effects"].items():
        if option == "recorded":
            decisions = []
        elif option == "rejected":
            decisions = [Decision("block", *pair) for pair in family["rejectedPairs"]]
        else:
            standard, excluded = option.split(":")
            decisions = []
            for index, member in enumerate(members):
                if str(index) in excluded:
                    decisions += [Decision("block", form, None) for form in (member.wording, *member.forms)]
                elif standard not in ("", str(index)):
                    decisions.append(Decision("prefer", member.wording, members[int(standard)].wording))
        assert effect.get("sentenceCount", 0) == count_differences(baseline, run_filter(others + decisions)), option


def test_a_block_counts_a_sentence_whose_context_an_earlier_rule_writes():
    rule_set = RuleSet([Rule("first", "なきゃ", "なければ"), Rule("second", "いけ", "なら", "ば", "ない")], "ja")
    effect = EffectCalculator(rule_set, ["行かなきゃいけない。"], rule_set).measure_rule_block("second")
    assert list(effect.outputs.values()) == ["行かなければいけない。"]


def test_a_blocked_rule_is_listed_if_it_meets_the_selection(db):
    with reading(db) as connection:
        rule = select_rules(connection, "en").rules[0]
    record([Decision("block", rule.rule_id, None, "en")], db=db)
    for where, expected_count in ((f"rule_id = '{rule.rule_id}'", 1), ("support < 0", 0)):
        with reading(db) as connection:
            content, all_details = report_content(select(connection, lang="en", where=where))
        assert len(content["rules"]) == expected_count
        assert all_details[build_rule_key(rule)]["effects"]["recorded"]["blockedRuleIds"] == [rule.rule_id]


@pytest.mark.parametrize(
    ("minor_sentences", "expected"),
    [
        (["A check, please.", "Bring the check."], ["   - Bring the check."]),
        (
            ["A check, please."],
            ["   No stored pair has this rule's context. These are from another context:", "   - A check, please."],
        ),
    ],
)
def test_explain_shows_pairs_in_the_rule_context_or_says_that_there_are_none(db, minor_sentences, expected):
    with writing(db) as connection:
        for rank, sentence in enumerate(minor_sentences):
            row = [rank, sentence, sentence.replace("check", "bill")]
            connection.execute("INSERT INTO rule_evidence VALUES ('en', 'r', ?, ?, ?, 'xx', '…')", row)
    text = "Pay the check."
    explanation = Normalizer(RuleSet([CHECK], "en")).explain(text)
    lines = explanation_lines(text, explanation, read_evidence(db, [CHECK], "en", 3))
    assert [line for line in lines if line.startswith(("   - ", "   No "))] == expected
