import pytest

from paranorm import Normalizer
from paranorm.filter.decisions.file import read_decisions
from paranorm.filter.sources import starter_packs


@pytest.mark.parametrize(
    ("pack", "one", "other"),
    [
        ("en", "Everybody knows that it isn't the restroom.", "Everyone knows it is not the bathroom."),
        ("en", "It's late, and I do not know.", "It is late, and I do not know."),
        ("en", "You aren't my guide.", "You are not my guide."),
        ("en-software", "_Choose a file name for %s.", "Sele_ct a filename for %s."),
        ("ja", "窓を閉めて下さい。", "窓を閉めてください。"),
        ("fr", "Je ne veux pas ça.", "Je ne veux pas cela."),
        ("de", "Wieso lacht der Bäcker?", "Warum lacht der Bäcker?"),
        ("es", "El auto es de mi vecina.", "El coche es de mi vecina."),
    ],
)
def test_each_pack_merges_two_wordings(pack, one, other, run):
    assert (
        run("paranorm-filter", "--rules", pack, input=f"{one}\n{other}\n".encode()).stdout.decode() == f"{other}\n" * 2
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "What are you after?",
        "Why weren't we told?",
        "We waited for a while.",
        "She may not come.",
        "Tom's lights are on.",
        "What's that mean?",
        "Where's she gone?",
        "He's just arrived.",
        "He's outswum the ferry.",
        "What's Tom done?",
        "Don't you know?",
        "Aren't you tired?",
        "Excuse me, but aren't you the doctor?",
        "I know that.",
        "This might rain on that.",
    ],
)
def test_the_english_pack_leaves_what_one_word_of_context_gets_wrong(sentence):
    assert Normalizer("en")(sentence) == sentence


def test_packs_carry_their_credit():
    assert list(starter_packs()) == ["de", "en-software", "en", "es", "fr", "ja"]
    assert all("model-reviewed" in Normalizer(pack).rule_set.credit for pack in starter_packs())


@pytest.mark.parametrize("pack", list(starter_packs()))
def test_a_pack_has_no_pair_that_its_review_blocks(pack, root):
    review = read_decisions(root / f"db/reviews/{pack}.txt")
    blocked = {(decision.minor, decision.major) for decision in review if decision.action == "block"}
    assert blocked
    assert not blocked & {(rule.minor, rule.major) for rule in Normalizer(pack).rule_set.rules}


def test_capitals_are_judged_within_their_own_element_or_sentence():
    normalize = Normalizer("en")
    assert normalize("<b>CALL A CAB</b> now. CALL A CAB! Thanks.") == "<b>CALL A TAXI</b> now. CALL A TAXI! Thanks."
