"""A line's edge is a sentence's edge only where the text shows it, or the caller knows it."""

import pytest

from paranorm import Normalizer, Rule, RuleSet

RULES = [
    Rule("end", "restroom", "bathroom", "the", "</s>"),
    Rule("head", "could", "can", "<s>", "you"),
    Rule("own capital", "I guess", "I think", "<s>"),
    Rule("right", "photo", "picture", avoid_right=["finish"]),
    Rule("left", "cab", "taxi", avoid_left=["truck"]),
    Rule("neither", "unable to", "cannot", "<s>", "open"),
]
NORMALIZE = Normalizer(RuleSet([rule._replace(method="adaptive") for rule in RULES], "en"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Find the restroom", "Find the bathroom"),
        ("Find the restroom  ", "Find the bathroom  "),
        ("Take my photo", "Take my picture"),
        ("Take <b>my photo</b>", "Take <b>my picture</b>"),
        ("could you go?", "can you go?"),
        ("  > could you go?", "  > can you go?"),
        ("cab is here.", "taxi is here."),
        (
            "I guess that this line goes on below, since it is long and",
            "I think that this line goes on below, since it is long and",
        ),
    ],
)
def test_an_unknown_neighbour_stops_a_rule_unless_the_text_is_whole(text, expected):
    for lines in text, f"{text}\n", f"x\r\n{text}\r\nx\r\n":
        assert NORMALIZE(lines) == lines
    assert NORMALIZE(text, whole=True) == expected
    assert NORMALIZE.normalize_all([text, text]) == [expected, expected]
    assert NORMALIZE(f"{text}\t1\n2\t{text}") == f"{expected}\t1\n2\t{expected}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Find the restroom.", "Find the bathroom."),
        ("Find the restroom:", "Find the bathroom:"),
        ("<p>could you find the restroom</p>", "<p>can you find the bathroom</p>"),
        ("- could you go", "- can you go"),
        ("Could you go", "Can you go"),
        ("Unable to open file", "Cannot open file"),
        ("photo of my cab", "picture of my taxi"),
        ("Take my photo,", "Take my picture,"),
        ("I guess so", "I think so"),
    ],
)
def test_a_rule_that_does_not_ask_about_the_unknown_side_holds(text, expected):
    assert NORMALIZE(text) == expected


def test_a_word_may_be_broken_over_two_lines():
    assert NORMALIZE("Ask the cab-\ndriver.") == "Ask the cab-\ndriver."


def test_a_whole_text_may_be_wrapped_within():
    text = "could you find the restroom\ncould you find the restroom"
    assert NORMALIZE(text, whole=True) == "can you find the restroom\ncould you find the bathroom"
