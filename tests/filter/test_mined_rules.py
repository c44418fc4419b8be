import pytest

from paranorm import Normalizer, Rule, RuleSet


def mined(left, minor, major, right, **fields):
    return Rule(f"{minor}>{major}", minor, major, left, right, method="paper", **fields)


ENGLISH = Normalizer(
    RuleSet(
        [
            mined("<s>", "could", "can", "you"),
            mined("the", "restroom", "bathroom", "</s>"),
            mined("you", "display", "show", "me"),
            mined(None, "big", "large", None),
            mined("the", "us", "states", None),
            mined("I", "'m", "am", "a"),
            mined("he", "will", "'ll", None),
            mined("n't", "know", "understand", None),
            mined(None, "photo", "image", None, avoid_left=["a", "<s>"], avoid_right=["finish", "'s"]),
            mined("<s>", "I guess", "maybe", "so"),
            mined("a", "red", "pink", "car"),
            mined("red", "car", "wine", "</s>"),
        ],
        "en",
    )
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Could you display me the restroom?", "Can you show me the bathroom?"),
        ("COULD YOU DISPLAY ME THE RESTROOM?", "CAN YOU SHOW ME THE BATHROOM?"),
        ('"Hi. Could you?" "Could you find the restroom!"', '"Hi. Can you?" "Can you find the bathroom!"'),
        ("<p>Could you find the restroom</p>", "<p>Can you find the bathroom</p>"),
        ("1\tCould you find the restroom\tx\r\n", "1\tCan you find the bathroom\tx\r\n"),
        ("How could you? Ask Mr. Could you. The restroom door", None),
        ("the restroom.png", None),
        ("Big Ben is near the US, a BIG place with a Big sign.", None),
        ("Big of Oslo", None),
        ("Big dogs are big.", "Large dogs are large."),
        ("I'm a cook and I’m a guide", "I am a cook and I am a guide"),
        ("I'm able", None),
        ("He will go, he will.", "He'll go, he'll."),
        ("I don't know", "I don't understand"),
        ("Photo this, a photo, my photo finish, my photo's edge", None),
        ("my photo finished", "my image finished"),
        ("I guess so.", "Maybe so."),
        ("a red car", "a pink car"),
    ],
)
def test_english(text, expected):
    assert ENGLISH(text) == (expected or text)


def test_a_capital_matches_only_where_the_corpus_has_it():
    german = Normalizer(RuleSet([mined("haben", "Sie", "ihr", None), mined("ein", "Wagen", "Auto", None)], "de"))
    assert german("Was haben sie? Was haben Sie? Ein Wagen.") == "Was haben sie? Was haben ihr? Ein Auto."


def test_japanese_edges_boundaries_and_contexts_to_avoid():
    rules = [mined("て", "下さい", "ください", "</s>"), mined(None, "本", "書籍", None, avoid_right=["が"])]
    japanese = Normalizer(RuleSet(rules, "ja"))
    assert (
        japanese("見て下さい。日本の本を見て下さいと言う。本が") == "見てください。日本の書籍を見て下さいと言う。本が"
    )


def test_a_match_that_waits_for_its_neighbour_keeps_its_place():
    rules = [mined(None, "aa", "xx", None), mined(None, "aa aa", "yy", None, avoid_right=["pp"])]
    assert Normalizer(RuleSet(rules, "en"))("aa aa aa aa", whole=True) == "yy yy"


def test_closing_punctuation_is_the_end_mark_and_no_word_to_avoid():
    rules = [mined(None, "下さい", "ください", None, avoid_left=["。"], avoid_right=["。"])]
    assert Normalizer(RuleSet(rules, "ja"))("見て下さい。下さい。") == "見てください。ください。"


def test_min_confidence():
    rules = RuleSet([mined(None, "big", "large", None, confidence=0.6), mined(None, "cab", "taxi", None)], "en")
    assert Normalizer(rules, min_confidence=0.7)("a big cab") == "a big taxi"


def test_an_article_that_is_the_context_agrees_too():
    assert Normalizer(RuleSet([mined("a", "lift", "elevator", None)], "en"))("Take a lift.") == "Take an elevator."
