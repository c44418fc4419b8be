"""Rules over bare words, as matching keys use them."""

from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Rule, RuleSet
from paranorm.filter.matching.rewriter import Rewriter

MINORS = ["a", "an", "?", "本", "it's", "é", "%s"]
OTHERS = ["A", "a-a", "it", "本本", "è", '"', "_a"]
CONTEXTS = st.none() | st.sampled_from(OTHERS)
RULES = st.builds(
    Rule,
    st.just("id"),
    st.sampled_from(MINORS),
    st.sampled_from(["x", "y z"]),
    CONTEXTS | st.just("<s>"),
    CONTEXTS | st.just("</s>"),
    method=st.just("adaptive"),
)


def naive(rules, line):
    words = ["<s>", *line.split(), "</s>"]
    majors = {
        at: rule.major
        for rule in rules
        for at in range(1, len(words) - 1)
        if words[at] == rule.minor
        and rule.left_context in (None, words[at - 1])
        and rule.right_context in (None, words[at + 1])
    }
    return " ".join(majors.get(at, words[at]) for at in range(1, len(words) - 1))


@settings(max_examples=200)
@given(
    st.lists(RULES, min_size=1, unique_by=lambda rule: rule.minor),
    st.lists(st.lists(st.sampled_from(MINORS + OTHERS), max_size=8).map(" ".join), min_size=1, max_size=3),
)
def test_only_spaces_and_line_ends_count(rules, lines):
    rewrite = Rewriter(RuleSet(rules, "ja"), verbatim=True)
    assert rewrite("\n".join(lines)).split("\n") == [naive(rules, line) for line in lines]


def test_dropped_words_take_a_space_with_them():
    rewrite = Rewriter(RuleSet([Rule("1", "so", ""), Rule("2", "very", "", None, "big")]), verbatim=True)
    text = "so so a so very big so so\nso\nvery"
    assert rewrite(text) == rewrite.explain(text).text == "a big\n\nvery"
