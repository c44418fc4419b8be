import pytest

from paranorm import Normalizer, ParanormError, RuleSet
from paranorm.filter.phrase_list import parse_phrase_list


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("photo => picture  # house style, a => b", "Take a photo now.", "Take a picture now."),
        ("picture, photo\t# house style\n  # no rule", "a photo", "a picture"),
        ("number one => #1\nc sharp => C#\nhash => \\#", "number one, c sharp, hash", "#1, C#, #"),
        ("photo\t=>\tpicture", "a photo", "a picture"),
        ("equals => \\=\nthen => ->", "x equals y then z", "x = y -> z"),
        ("<s> unable to => <s> cannot", "Unable to go.\nI was unable to go.", "Cannot go.\nI was unable to go."),
        ("<s> cannot, <s> unable to", "Unable to go. I was unable to go.", "Cannot go. I was unable to go."),
        ("check </s> => bill </s>", "Check the check.", "Check the bill."),
        ("the [check, tab => bill] </s>", "The tab, a check, the tab.", "The tab, a check, the bill."),
        ("I [am => 'm]", "I am Sam.", "I'm Sam."),
    ],
)
def test_comments_and_contexts(rules, text, expected):
    assert Normalizer(RuleSet(parse_phrase_list(rules, "list"), "en"))(text) == expected


@pytest.mark.parametrize(
    "line",
    [
        "film = movie",
        "film=movie",
        "film: movie",
        "film | movie",
        "film ==> movie",
        "film <=> movie",
        "film = > movie",
        "film, flick -> movie",
        "film, flick = movie",
        "film, flick\tmovie",
        "film => movie #style",
        "film => # movie",
        "a <s> film => movie",
        "film => movie </s>",
    ],
)
def test_a_line_that_cannot_be_meant_is_refused(line):
    with pytest.raises(ParanormError, match="list, line 2: "):
        parse_phrase_list(f"photo => picture\n{line}\n", "list")
