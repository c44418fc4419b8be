import pickle
from pathlib import Path

import duckdb
import pytest

import paranorm
from paranorm import Normalizer, Rule, RuleSet


def key_rule(minor, major, left=None, right=None, **fields):
    return Rule(f"{left}|{minor}|{right}", minor, major, left, right, method="adaptive", **fields)


RULES = RuleSet(
    [Rule("rewriting", "large", "big", method="adaptive")],
    "en",
    key_rules=[
        key_rule("large", "big", support=9),
        key_rule("huge", "big", support=2, confidence=0.6),
        key_rule("that", "", "think"),
        key_rule("may", "can", "<s>", "i"),
        key_rule("take a picture", "take a photo"),
    ],
)


def normalizer(decisions="", **options):
    Path("decisions.txt").write_text(decisions)
    return Normalizer(RULES, decisions="decisions.txt", **options)


def test_a_key_is_the_bare_words_after_the_key_rules():
    assert normalizer().key("I think that it's HUGE!") == "i think it is big"
    assert normalizer().key("May I? You may.") == "can i ? you may"


def test_words_are_not_dropped_where_they_are_all():
    dropping = Normalizer(RuleSet([], key_rules=[key_rule("the", ""), key_rule("is", "")]))
    assert dropping.keys(["The", "Is the end", "", "is"]) == ["the", "end", "", "is"]
    assert dropping.key("is") == "is"


def test_every_interface_gives_the_same_keys():
    texts = ["I think\nthat it's large.", "", "May I?", "?"]
    expected = ["i think it is big", "", "can i ?", "?"]
    one = normalizer()
    assert (
        [one.key(text) for text in texts] == one.keys(texts) == pickle.loads(pickle.dumps(one)).keys(texts) == expected
    )
    assert one.keys([]) == []
    connection = duckdb.connect()
    paranorm.register(connection, one, key=True)
    rows = connection.execute("SELECT matching_key(unnest(?))", [[*texts, None]]).fetchall()
    assert [key for (key,) in rows] == [*expected, None]


@pytest.mark.parametrize(
    ("decision", "one", "other"),
    [
        ("block large => big", "A large dog", "A big dog"),
        ("block big => large", "A large dog", "A big dog"),
        ("block large => huge", "A large dog", "A huge dog"),
        ("block Large", "A large dog", "A big dog"),
        ("block big", "A huge dog", "A big dog"),
        ("block rewriting", "A large dog", "A big dog"),
        ("block None|large|None", "A large dog", "A big dog"),
        ("block large deal => big deal", "No large deal", "No big deal"),
        ("block can => may", "May I go?", "Can I go?"),
        ("block picture => photo", "Take a picture", "Take a photo"),
        ("block picture", "Take a picture", "Take a photo"),
    ],
)
def test_a_block_holds_whichever_way_the_wordings_meet(decision, one, other):
    assert normalizer().key(one) == normalizer().key(other)
    blocked = normalizer(decision)
    assert blocked.key(one) != blocked.key(other)
    assert blocked.key("I think that I am") == "i think i am"
    assert blocked.key_signature != normalizer().key_signature


def test_a_block_costs_only_the_weaker_rule():
    assert normalizer("block large => huge").key("large huge") == "big huge"


def test_own_rules_join_whole_families_whichever_way_they_point():
    added = normalizer("add big => enormous\nadd Vast => enormous\nadd tv => tv set\nadd <s> hi => hello")
    assert len(set(added.keys(["It's large.", "It is enormous", "it is vast", "It's huge"]))) == 1
    assert added.key("A TV set") == added.key("A TV")
    assert added.key("Hi, Tom") == added.key("Hello Tom")
    assert added.key("Say hi") != added.key("Say hello")


def test_key_rules_and_decisions_distinguish_preserved_case():
    rules = RuleSet([], "de", key_rules=[key_rule("sie", "die"), key_rule("Ihre gattin", "Ihre frau")])
    texts = ["Ich sehe sie", "Ich sehe Sie", "Für Ihre Gattin", "Für ihre Gattin"]
    assert Normalizer(rules).keys(texts) == ["ich sehe die", "ich sehe Sie", "für Ihre frau", "für ihre gattin"]
    Path("decisions.txt").write_text("block Ihre Gattin => Ihre Frau\nadd Ihr Gatte => Ihr Mann")
    decided = Normalizer(rules, decisions="decisions.txt")
    assert decided.key("Für Ihre Gattin") != decided.key("Für Ihre Frau")
    assert decided.key("Wo ist Ihr Gatte") == decided.key("Wo ist Ihr Mann")


def test_the_signature_follows_the_keys_alone():
    signature = normalizer().key_signature
    assert Normalizer(RULES._replace(rules=[], key_rules=RULES.key_rules[::-1])).key_signature == signature
    others = [normalizer(min_confidence=0.7), normalizer("add sofa => couch"), Normalizer(RULES._replace(lang="nl"))]
    assert len({signature, *(other.key_signature for other in others)}) == 4
    assert others[0].key("huge") == "huge"
