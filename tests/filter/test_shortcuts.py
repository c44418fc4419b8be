"""Most rewrites are made at one look, and their lines are not scanned again. That must never show."""

import random

import pytest

from paranorm import Rule, RuleSet
from paranorm.filter.matching import scanner
from paranorm.filter.matching.rewriter import Rewriter
from paranorm.filter.matching.skeletons import skeleton

ROUNDS = 300
WORDS = ["aa", "bb", "cc", "do", "don't", "n't", "I", "I'm", "it's", "a", "an", "a-b", "café", "aa,", "Bb", "2"]
GAPS = [*[" "] * 14, ". ", ", ", "? ", "\n", ".\n", "\t", "  ", ' "', "-", " %s ", ": "]


def random_rule(rng, words):
    def phrase():
        return " ".join(rng.choices(words, k=rng.choice([1, 1, 2, 3])))

    def context(edge):
        return rng.choice([None, None, None, None, edge, rng.choice(words)])

    def avoided(edge):
        return rng.sample([*words, edge, "'s", ",", "%s"], rng.choice([0, 0, 1, 3]))

    sides = context("<s>"), context("</s>"), avoided("<s>"), avoided("</s>")
    return Rule("id", phrase(), phrase(), *sides, method=rng.choice(["added", "adaptive"]))


@pytest.mark.parametrize("verbatim", [False, True])
def test_the_result_is_that_of_looking_closely_at_every_match(verbatim, monkeypatch):
    rng, changed = random.Random(0), 0
    for _ in range(ROUNDS):
        words = rng.sample(WORDS, 5)
        rules = [random_rule(rng, words) for _ in range(rng.randint(1, 6))]
        if verbatim:
            rules += [rules.pop()._replace(major="")]
        spelled = [*words * 4, *map(str.capitalize, words), words[0].upper(), "xx", "yy"]
        text = "".join(rng.choice(spelled) + rng.choice(GAPS) for _ in range(80))
        with monkeypatch.context() as patch:
            patch.setattr(scanner, "_MANY_KEYS", 0)
            expected = Rewriter(RuleSet(rules, "en"), verbatim=verbatim).explain(text).text
        assert Rewriter(RuleSet(rules, "en"), verbatim=verbatim)(text) == expected, rules
        changed += expected != text
    assert changed > ROUNDS / 3


@pytest.mark.parametrize("verbatim", [False, True])
def test_words_with_one_skeleton_stay_apart(verbatim):
    assert skeleton("sad") == skeleton("bad") == skeleton("say")
    rewrite = Rewriter(RuleSet([Rule("1", "sad", "unhappy"), Rule("2", "bad", "poor")]), verbatim=verbatim)
    assert rewrite("say bad sad bay\n\n\n\n\nsad") == "say poor unhappy bay\n\n\n\n\nunhappy"
