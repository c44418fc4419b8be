"""What holds for any rules and any input, and that no input breaks the parsers."""

import io
import json
import re
from contextlib import suppress
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Normalizer, ParanormError, Rule, RuleSet
from paranorm.filter.compiled import format_compiled, parse_compiled
from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import format_decisions, make_decision, parse_decisions
from paranorm.filter.phrase_list import parse_phrase_list
from paranorm.filter.streams.batches import normalize_all
from paranorm.filter.streams.blocks import decode, encode, read_blocks
from paranorm.filter.streams.workers import ordered_map

WORDS = ["aa", "bb", "cc", "dd", "I", "Aa", "é", "'s", "n't", ",", "ß", "İz", "да", "a-b", "a", "an", "%s", "_Aa"]
JUNK = [*" \n\r\t.?!\"'’<>{}`/\0\x85\u2028\xa0", "AA", "Bb", "<b>", ". "]


def make_rule(*fields):
    return Rule("id", *fields)


def joined(pieces, separator="", **sizes):
    return st.lists(st.sampled_from(pieces), **sizes).map(separator.join)


def mined_rules(words):
    word, phrase = st.sampled_from(words), joined(words, " ", min_size=1, max_size=2)
    return st.builds(
        make_rule,
        phrase,
        phrase,
        st.none() | st.just("<s>") | word,
        st.none() | st.just("</s>") | word,
        st.lists(word | st.just("<s>"), max_size=1),
        st.lists(word | st.just("</s>"), max_size=1),
        st.just("adaptive"),
        st.sampled_from([0.5, 1.0]),
    )


PHRASES = joined(WORDS, " ", min_size=1, max_size=3)
LISTED_RULES = st.builds(make_rule, PHRASES, PHRASES)
NORMALIZERS = st.lists(LISTED_RULES | mined_rules(WORDS[:4]) | mined_rules(WORDS), max_size=8).map(
    lambda rules: Normalizer(RuleSet(rules, "en"))
)
SPACED_WORDS = [f"{word} ".encode() for word in WORDS + WORDS[:4] * 4]
INPUTS = st.lists(
    st.sampled_from(SPACED_WORDS) | st.sampled_from([piece.encode() for piece in WORDS + JUNK]) | st.binary(max_size=3),
    min_size=8,
    max_size=40,
).map(b"".join)


def filter_bytes(normalizer, data):
    return encode(normalizer(decode(data)))


class Trickle(io.BytesIO):
    def __init__(self, data, size):
        super().__init__(data)
        self.size = size

    def read1(self, _):
        return super().read1(self.size)


@settings(max_examples=500)
@given(NORMALIZERS, INPUTS, st.integers(1, 20))
def test_keeps_lines_is_idempotent_and_ignores_blocks(normalizer, data, size):
    data = b"\n" + data  # or it might start like an archive, and be refused
    output = filter_bytes(normalizer, data)
    assert output.count(b"\n") == data.count(b"\n")
    assert filter_bytes(normalizer, output) == output
    assert b"".join(filter_bytes(normalizer, block) for block in read_blocks(Trickle(data, size), "input")) == output


@settings(max_examples=300)
@given(NORMALIZERS, INPUTS)
def test_changes_nothing_outside_its_matches(normalizer, data):
    text = decode(data)
    explanation = normalizer.explain(text)
    assert explanation.text == normalizer(text)
    touched = {at for rewrite in explanation.rewrites for at in range(rewrite.start, rewrite.end)}
    kept = "".join("[^\n]*" if at in touched else re.escape(character) for at, character in enumerate(text))
    assert re.fullmatch(re.sub(r"(\[\^\n\]\*)+", r"\1", kept), explanation.text)
    assert all(text[r.start : r.end] == r.before for r in explanation.rewrites if r.step == 1)


@settings(max_examples=15)
@given(NORMALIZERS, st.lists(INPUTS.map(lambda data: data + b"\n"), max_size=12), st.integers(2, 3))
def test_jobs_give_the_same_output(normalizer, blocks, jobs):
    shared_out = ordered_map(partial(filter_bytes, normalizer), blocks, jobs)
    assert b"".join(shared_out) == filter_bytes(normalizer, b"".join(blocks))


@given(NORMALIZERS, st.lists(INPUTS.map(decode), max_size=4))
def test_a_batch_is_its_texts_one_by_one(normalizer, texts):
    assert normalize_all(normalizer, texts) == list(map(normalizer, texts))


def naive(rules, words):
    """Leftmost, then longest. No rule here reads what another writes."""
    words, output, at = ["<s>", *words, "</s>"], [], 1
    while at < len(words) - 1:
        holding = []
        for rule in rules:
            left, right = ([context] if context else [] for context in (rule.left_context, rule.right_context))
            start, stop = at - len(left), at + len(rule.minor.split()) + len(right)
            if (
                words[start:stop] == left + rule.minor.split() + right
                and words[max(start - 1, 0)] not in rule.avoid_left
                and words[min(stop, len(words) - 1)] not in rule.avoid_right
            ):
                holding.append(rule)
        rule = max(holding, key=lambda rule: len(rule.minor), default=None)
        output.append(rule.major if rule else words[at])
        at += len(rule.minor.split()) if rule else 1
    return " ".join(output)


MINORS = joined(["aa", "bb"], " ", min_size=1, max_size=3)
SENTENCES = st.lists(st.sampled_from(["aa", "bb", "aa", "bb", "aabb", "pp", "qq"]), min_size=3, max_size=12)


@settings(max_examples=200)
@given(st.dictionaries(MINORS, joined(["xx", "y"], " ", min_size=1, max_size=2), min_size=1), SENTENCES)
def test_phrase_lists_agree_with_a_naive_replacer(pairs, words):
    rules = parse_phrase_list("".join(f"{minor} => {major}\n" for minor, major in pairs.items()), "list")
    assert Normalizer(RuleSet(rules))(" ".join(words)) == naive(rules, words)


def rules_with_contexts(minors, *, avoiding):
    rule = st.builds(
        make_rule,
        minors,
        st.sampled_from(["xx", "y y"]),
        st.sampled_from([None, None, "<s>", "pp"]),
        st.sampled_from([None, None, "</s>", "qq"]),
        st.sampled_from([(), ("qq",) * avoiding]),
        st.sampled_from([(), ("pp",) * avoiding]),
        st.just("adaptive"),
    )
    return st.lists(rule, min_size=2, unique_by=lambda rule: rule.minor)


# A rule with words to avoid makes its neighbour wait a pass, which may change the winner among overlapping rules.
@settings(max_examples=300)
@given(
    rules_with_contexts(MINORS, avoiding=False) | rules_with_contexts(st.sampled_from(["aa", "bb"]), avoiding=True),
    SENTENCES,
)
def test_contexts_agree_with_a_naive_replacer(rules, words):
    assert Normalizer(RuleSet(rules, "en"))(" ".join(words), whole=True) == naive(rules, words)


SYNTAX = ["=>", "=", ">", ",", "\\", "#", " ", "\n", "\r", "\t", "\x1c", "\u2028", "\0", "a", "b", "'", "<s>", "\u0301"]
TEXT = "A b, a 'a' <s> # = \\ b\na"


@settings(max_examples=400)
@given(joined([*SYNTAX, "a => b\n"], min_size=3) | st.text())
def test_any_phrase_list_is_refused_or_works(text):
    with suppress(ParanormError):
        rule_set = RuleSet(parse_phrase_list(text, "list"))
        assert Normalizer(rule_set)(TEXT).count("\n") == 1
        assert format_compiled(parse_compiled(format_compiled(rule_set), "file")) == format_compiled(rule_set)


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["block ", "prefer ", "add a => ", "add ", "[en]", "[", ""]), joined(SYNTAX, max_size=5)
        ),
        max_size=3,
    )
)
def test_any_decisions_file_is_refused_or_works(lines):
    with suppress(ParanormError):
        decisions = parse_decisions("\n".join(map("".join, lines)), "file")
        rule_set = apply_decisions(RuleSet([Rule("1", "a", "b"), Rule("2", "'", "=", "a", "</s>")], "en"), decisions)
        assert Normalizer(rule_set)(TEXT).count("\n") == 1


@settings(max_examples=300)
@given(st.sampled_from(["block", "prefer", "add"]), st.lists(joined(SYNTAX) | st.text(), min_size=1, max_size=2))
def test_decisions_survive_their_file(action, wordings):
    try:
        decision = make_decision(action, *wordings, lang="en")
    except ParanormError:
        return
    assert parse_decisions(format_decisions([decision]), "file") == [decision]


COMPILED = format_compiled(
    RuleSet([Rule("1", "a", "b", "<s>", "b", ["c"], ["d"], "paper", 0.5, 3, 4, 5, "X", ["ja"])], "en")
)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | joined([*SYNTAX, "</s>", "\ud800"], max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("a"), inner),
    max_leaves=3,
)


def check_compiled(text):
    with suppress(ParanormError):
        normalizer = Normalizer(parse_compiled(text, "file"), min_confidence=0.1)
        assert filter_bytes(normalizer, TEXT.encode()).count(b"\n") == 1


@settings(max_examples=600)
@given(st.sampled_from([*json.loads(COMPILED), *range(len(Rule._fields))]), JSON_VALUES)
def test_a_compiled_file_with_any_value_is_refused_or_works(place, value):
    content = json.loads(COMPILED)
    (content if isinstance(place, str) else content["rules"][0])[place] = value
    check_compiled(json.dumps(content))


@settings(max_examples=200)
@given(st.integers(0, len(COMPILED)), st.integers(0, 20), st.text('"[]{},:\\0-en', max_size=3))
def test_a_compiled_file_with_any_damage_is_refused_or_works(at, lost, inserted):
    check_compiled(COMPILED[:at] + inserted + COMPILED[at + lost :])
