"""Decisions applied to plain rules, judged by what the filter then writes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Normalizer, ParanormError, Rule, RuleSet
from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import Decision, parse_decisions


def mined(left, minor, major, right):
    return Rule(f"{minor}>{major}".replace(" ", "-"), minor, major, left, right, method="adaptive")


RULES = [
    mined("a", "photo", "picture", None),
    mined("the", "photo", "picture", "</s>"),
    mined("a", "snapshot", "picture", None),
    mined("my", "photo", "image", None),
    mined(None, "nice photo", "good picture", None),
    mined(None, "could", "can", None),
    mined(None, "by cab", "by taxi", None),
    mined("I", "am", "'m", None),
    mined(None, "'ll", "will", None),
    mined(None, "settee", "sofa", None),
    mined("the", "sofa", "couch", None),
    mined(None, "very big", "big", None),
    mined(None, "very", "really", None),
]


def decided(text, rules=RULES, lang="en"):
    return apply_decisions(RuleSet(rules, lang), parse_decisions(text, "file"))


@pytest.mark.parametrize(
    ("decisions", "text", "expected"),
    [
        (
            "block photo => picture",
            "a photo, my photo, nice photo, the photo",
            "a photo, my image, nice photo, the photo",
        ),
        ("block Photo", "a photo, my photo, a snapshot", "a photo, my photo, a picture"),
        ("block photo>image", "a photo, my photo", "a picture, my photo"),
        ("block could you => can you", "Could you? Could we?", "Could you? Can we?"),
        ("block we could", "we could, you could", "we could, you can"),
        ("block I am => I’m", "I am here", "I am here"),
        ("block we'll => we will", "we'll, you'll", "we'll, you will"),
        ("block settee => couch", "the settee, the sofa", "the settee, the couch"),
        ("block very big => big", "very big", "really big"),
        ("block a photo of", "a photo of, a photo in", "a photo of, a picture in"),
        ("prefer photo", "a picture, a snapshot, my image, good picture", "a photo, a photo, my photo, good picture"),
        ("prefer image => photo", "my image, a photo", "my photo, a picture"),
        ("prefer I am", "I'm here, I am", "I am here, I am"),
        ("prefer could you", "Can you? Could you? Could we?", "Could you? Could you? Can we?"),
        ("prefer photo\nprefer snapshot", "a picture, a photo", "a snapshot, a snapshot"),
        ("prefer photo\nprefer picture", "a picture, a photo", "a picture, a picture"),
        ("block photo => picture\nprefer picture", "a photo", "a photo"),
        ("block snapshot => photo\nprefer photo", "a snapshot", "a snapshot"),
        ("add picture => photo", "A Picture, a photo, a snapshot", "A Photo, a photo, a photo"),
        ("add could => might", "we could", "we might"),
        ("add a, b => c\nadd c => a", "a, b, c", "a, a, a"),
        ("add cab => car", "by cab", "by car"),
        ("block could => can # why\n  # and so on\n[en] # English", "we could", "we could"),
        ("add <s> unable to => cannot", "Unable to go. I was unable to go.", "Cannot go. I was unable to go."),
        ("add the [check => bill] </s>", "The check is the check.", "The check is the bill."),
        ("add <s> could => <s> might", "Could we? We could.", "Might we? We can."),
        ("block <s> could", "Could we? We could.", "Could we? We can."),
        ("block the [photo => picture] </s>", "a photo or the photo.", "a picture or the photo."),
        ("add x => y\nadd x => z", "x", "z"),
        ("add x => y\nblock x", "x", "x"),
        ("block x\nadd x => y", "x", "y"),
        ("add iphone => iPhone\nadd tv => tv set", "iphone tv set, tv", "iPhone tv set, tv set"),
        ("add 1\\,000 => thousand\n[de]\nblock could\n[EN]\nblock am", "I am 1,000 could", "I am thousand can"),
    ],
)
def test_decisions(decisions, text, expected):
    assert Normalizer(decided(decisions))(text) == expected


def test_prefer_leaves_one_step_rules_with_their_ids():
    rules = {rule.rule_id: (rule.minor, rule.major) for rule in decided("prefer photo", RULES[:3]).rules}
    assert rules == {"photo>picture": ("picture", "photo"), "snapshot>picture": ("snapshot", "photo")}


def test_japanese_wordings_need_not_be_cut_as_the_rule_was():
    pytest.importorskip("fugashi")
    rules = [
        mined("駅", "への", "までの", None),
        mined(None, "本", "書籍", None),
        mined(None, "下さい", "ください", None),
    ]
    normalizer = Normalizer(decided("block 駅への => 駅までの\nblock 日本\nblock 見て下さい", rules, "ja"))
    assert normalizer("駅への道の本を下さい。見て下さい。") == "駅への道の書籍をください。見て下さい。"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("photo => picture", "line 2: a decision starts with"),
        ("block", "line 2: block takes"),
        ("add photo", "line 2: add takes"),
        ("add a => b => c", "line 2: add takes"),
        ("add a => b, c", "line 2: one wording goes after"),
        ("add a => a", "line 2: 'a' is on both sides"),
        ("block cab -> taxi", "line 2: a rewrite is written with =>, not ->"),
        ("prefer cab → taxi", "line 2: a rewrite is written with =>"),
        ("block could\tcan", r"line 2: separate phrases with => or commas, not '\\t'"),
        ("prefer film = movie", "line 2: a rewrite is written with =>, not ="),
        ("add film ==> movie", "line 2: a rewrite is written with =>, not ==>"),
        ("add film => <s> movie", "line 2: a sentence's edge is a condition"),
        ("block <s>", "line 2: <s> goes before the words"),
        ("[not-a-language!]", "line 2: .* is not a language code"),
    ],
)
def test_bad_lines_are_named(line, message):
    with pytest.raises(ParanormError, match=message):
        parse_decisions(f"# notes\r\n{line}\r\n", "file")


WORDING = st.text("ab #=>-,[]\\→", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@given(WORDING, WORDING)
def test_any_wording_is_read_back_as_it_was_written(minor, major):
    decision = Decision("add", minor, major + "x")
    assert parse_decisions(f"{decision} # why", "file") == [decision]


def test_a_long_chain_cannot_be_closed_into_a_cycle():
    chain = [Decision("add", f"w{n}", f"w{n + 1}") for n in reversed(range(50))]
    normalizer = Normalizer(apply_decisions(RuleSet([], "en"), [*chain, Decision("add", "w50", "w0")]))
    assert normalizer("w0 w1 w50") == "w0 w0 w0"


WORDS = ["aa", "bb", "cc", "dd"]
CONTEXTS = ["", "pp", "qq"]
WORD = st.sampled_from(WORDS)
CONTEXT = st.sampled_from([None, "pp", "qq"])
# Each rule leads to a later word, so that the rules start without a cycle.
ACYCLIC = st.lists(
    st.builds(
        lambda pair, left, right: mined(left, *sorted(pair), right),
        st.sets(WORD, min_size=2, max_size=2),
        CONTEXT,
        CONTEXT,
    ),
    min_size=2,
    max_size=8,
)


def reachable(rules, word, left, right):
    """Every word that some order of the rules could make of `word` in this context."""
    holding = [r for r in rules if r.left_context in (None, left) and r.right_context in (None, right)]
    found, frontier = set(), {word}
    while frontier:
        frontier = {rule.major for rule in holding if rule.minor in frontier} - found
        found |= frontier
    return found


@settings(max_examples=200)
@given(ACYCLIC, WORD, WORD)
def test_a_block_holds_in_every_context(rules, minor, major):
    rules = apply_decisions(RuleSet(rules, "en"), [Decision("block", minor, major)]).rules
    assert not any(major in reachable(rules, minor, left, right) for left in CONTEXTS for right in CONTEXTS)


@settings(max_examples=300)
@given(ACYCLIC, st.lists(st.tuples(st.sampled_from(["prefer", "add"]), st.none() | WORD, WORD), min_size=1, max_size=3))
def test_prefer_and_add_leave_no_cycle(rules, decisions):
    decisions = [Decision(*fields) for fields in decisions if fields[1] != fields[2]]
    rules = apply_decisions(RuleSet(rules, "en"), decisions).rules
    assert not any(w in reachable(rules, w, left, right) for w in WORDS for left in CONTEXTS for right in CONTEXTS)
    for action, minor, major, _ in decisions[-1:]:
        if action == "prefer" and minor is None:
            assert all(rule.minor != major for rule in rules)
