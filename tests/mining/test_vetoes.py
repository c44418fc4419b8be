"""Each veto, on a corpus whose translations allow the rewrite. Any score will do, so only a veto can stop it."""

import re
import string
from pathlib import Path

import pytest

from paranorm.store.definitions import definition

pytestmark = pytest.mark.slow


def case(veto):
    def register(build):
        CASES.setdefault(veto, []).append(build)
        return build

    return register


def swap(minor, major):
    return lambda made_up: (made_up.synonyms(minor, major), f"Ann found the {minor} today.", None)


NOUN_VETOES = ("may be a name", "its complement may select another sense")
# A case gives its rows, a sentence that must stay, and one that still changes (or None).
CASES = {
    "changes a closed class or a name": [
        swap("three", "seven"),
        swap("Smith", "Jones"),
        swap("that", "this"),
        swap("might", "may"),
        swap("have to", "must"),
        swap("log out", "logout"),
    ],
    "changes an inflection": [swap("lamps", "lamp")],
    "changes the word order": [swap("blue-green", "green-blue")],
    "drops a word": [swap("white wine", "wine")],
    "blocked in review": [swap("check", "bill")],
}


@case("holds a contraction")
def a_rewrite_to_a_contraction(made_up):
    rows = made_up.alike("We haven't {} {}.", "We have never {} {}.") + made_up.alike("We haven't {} it {}.")
    return rows, "We have never found today.", None


@case("the pivots hide its inflection")
def two_forms_for_one_wording(made_up):
    rows = made_up.synonyms("settee", "sofa") + made_up.rows("sofas", "sofa"[::-1], ("Ann", "Bob", "Cyd", "Dee"))
    return rows, "Ann found the settee today.", None


@case("co-hyponyms, each with a translation of its own")
def siblings(made_up):
    rows = made_up.synonyms("otouto", "ani")
    rows += made_up.rows("otouto", "ina younger", ("Dee",), tails=made_up.TAILS[:2])
    rows += made_up.rows("ani", "ina older", ("Dee",), tails=made_up.TAILS[:3])
    return rows, "Ann found the otouto today.", None


@case("may be one translator's slip")
def two_sentence_pairs(made_up):
    rows = made_up.rows("counter", "tafel", ("Ann", "Bob", "Cyd"))
    slips = [(sentence.replace("counter", "bench"), translation) for sentence, translation in rows[:2]]
    return rows + slips * 9, "Ann found the bench today.", None


@case("too little text for a wildcard context")
def little_text(made_up):
    return made_up.synonyms("lift", "elevator"), "Could you lift this bag?", "Eve took the lift today."


@case("the standard is never seen here")
def another_construction(made_up):
    rows = made_up.synonyms("lift", "elevator") + made_up.rows("lift", "elevator"[::-1], article="a")
    return (
        rows + made_up.rows("elevator", "elevator"[::-1], ("Dee", "Eve")),
        "Eve took a lift today.",
        "Take the lift today.",
    )


@case("its clitic has no sure reading")
def after_a_question_word(made_up):
    return made_up.alike("What's Tom {} {}?", "What is Tom {} {}?"), "What's Tom done?", None


@case("its clitic has no sure reading")
def after_a_noun(made_up):
    return made_up.alike("Tom's right {} {}.", "Tom is right {} {}."), "Tom's right arm hurts.", None


@case("the next word does not show the reading")
def a_participle_after_either_verb(made_up):
    rows = made_up.alike("He's done {} {}.", "He is done {} {}.") + made_up.alike(
        "He's late {} {}.", "He is late {} {}."
    )
    rows += made_up.alike("He's done it {} {}.", "He has done it {} {}.")
    return rows, "He's done the dishes.", "He's late."


@case("inverts a question")
def a_question(made_up):
    rows = made_up.alike("We don't go {} {}.", "We do not go {} {}.") + made_up.alike("Why don't go {} {}?")
    return [*rows, ("That is why do not go is said.", "autre chose")], "Why don't go?", "We don't go."


@case("drops an object")
def an_object(made_up):
    rows = made_up.alike("I know that he {} {}.", "I know he {} {}.") + made_up.alike(
        "{} {} I know that.", "{} {} I know."
    )
    return rows, "Well, I know that.", "I know that he left."


@case("may drop a relative pronoun")
def build_complementizer_after_noun(made_up):
    rows = made_up.alike("See the thing that he {} {}.", "See the thing he {} {}.")
    return rows, "See the thing that he lost today.", None


@case("may drop a relative pronoun")
def build_complementizer_after_verb_used_as_noun(made_up):
    rows = made_up.alike("I hope that he {} {}.", "I hope he {} {}.")
    rows += made_up.alike("The hope that he {} {}.", "The hope he {} {}.", verbs=["lost"], tails=["today"])
    return rows, "The hope that he lost today.", "I hope that he left."


@case("may be a name")
def build_noun_at_head(made_up):
    rows = made_up.synonyms("woods", "forest") + made_up.alike("Woods {} it {}.", "Forest {} it {}.")
    return rows, "Woods found it today.", "Ann found the woods today."


@case("may be a name")
def build_kinship_noun_without_determiner(made_up):
    rows = made_up.synonyms("dad", "father") + made_up.alike("We {} dad {}.", "We {} father {}.")
    rows += made_up.alike("They {} Dad {}.") + made_up.rows("father", "rehtaf", ("Dee",))
    return rows, "We found dad today.", "Ann found the dad today."


@case("its complement may select another sense")
def build_noun_with_complement(made_up):
    rows = made_up.synonyms("kids", "children")
    rows += [(f"Eve met the {noun} of {name}.", f"x{noun}") for noun, name in (("kids", "Bob"), ("children", "Cyd"))]
    return rows, "Eve met the kids of the goat.", "Ann found the kids today."


@case("agrees with a word before the conjunction")
def build_second_conjunct(made_up):
    rows = made_up.synonyms("difficult", "hard") + made_up.rows("difficult", "drah", ("Dee",), "more")
    rows += made_up.rows("hard", "drah", ("Dee", "Eve")) + made_up.alike(
        "Big and difficult {} {}.", "Big and hard {} {}."
    )
    return rows, "More big and difficult found today.", "Ann found the difficult today."


def test_wildcard_does_not_cover_a_function_word_that_the_standard_is_never_seen_with(corpus, made_up):
    data = corpus(made_up.synonyms("couch", "sofa") + made_up.background)
    data.load(made_up.plenty_of_text, "en")
    data.mine(method="adaptive", min_confidence=0)
    assert data.normalize("Buy the couch tomorrow. We couch it so.") == "Buy the sofa tomorrow. We couch it so."


@pytest.mark.parametrize(("veto", "build"), [(veto, build) for veto, builds in CASES.items() for build in builds])
def test_a_veto_stops_what_the_translations_allow(corpus, made_up, veto, build):
    rows, stays, changes = build(made_up)
    Path("review.txt").write_text("block check => bill\n")
    more_nouns = [row for stem in string.ascii_lowercase for row in made_up.rows(f"{stem}ozzle", f"{stem}uzz")]
    data = corpus(rows + made_up.background + more_nouns)
    data.mine(method="adaptive", min_confidence=0, review="review.txt", tag=veto in NOUN_VETOES)
    assert (veto,) in data.query("SELECT DISTINCT veto FROM vetoes")
    assert data.normalize(stays) == stays
    assert changes is None or data.normalize(changes) != changes


def test_every_veto_has_a_case():
    screened = re.findall(r"THEN '([^']+)'", definition("screened_pairs").body)
    assert {*screened, *re.findall(r'AS "([^"]+)"', definition("vetoes").body)} == set(CASES)
