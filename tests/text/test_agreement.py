import pytest

from paranorm.text.agreement import agreeing_form, changing_forms

AN = """apple elevator hour honest honour heir umbrella uncle update unimportant uninstalled unidentified unusual urgent
    upper usher onerous FAQ HTML MRI SSD LED XML SMTP mp3 x-ray F 8 80 11 11th 18,000 API IP Oscar e-mail éclair"""
A = """lift house hotel user unit unique university union usual utility unanimous European ewe one one-time once year
    URL USB UI UFO U-turn NASA RAM SIM MIME SCAN PDF CPU 1 110 180 7 xylophone sky fly myth rhythm Mr"""


@pytest.mark.parametrize(("article", "words"), [("an", AN), ("a", A)])
def test_the_english_article_goes_by_sound(article, words):
    for given in ("a", "an"):
        assert [word for word in words.split() if agreeing_form("en-GB", given, word) != article] == []


@pytest.mark.parametrize(
    ("lang", "word", "formerly", "following", "expected"),
    [
        ("en", "A", "lift", "elevator", "An"),
        ("en", "an", "historic", "famous", "a"),
        ("en", "an", "old", "historic", "an"),
        ("en", "A", "is", "equals", "A"),
        ("en", "an", "item", "%s", "an"),
        ("en", "the", "lift", "elevator", "the"),
        (None, "a", "lift", "elevator", "a"),
        ("es", "a", "casa", "España", "a"),
        ("es", "y", "niños", "hijos", "e"),
        ("es", "e", "hijos", "hielo", "y"),
        ("es", "o", "diferentes", "otros", "u"),
        ("es", "la", "zona", "área", "el"),
        ("es", "el", "área", "zona", None),
        ("fr", "Ça", None, "est", "C'"),
        ("fr", "ça", None, "a", "ça"),
        ("fr", "mon", None, "vélo", "mon"),
        ("fr", "la", "voiture", "auto", "l'"),
        ("fr", "le", "type", "homme", "l'"),
        ("fr", "le", "champion", "héros", "le"),
        ("fr", "la", "championne", "héroïne", "l'"),
        ("fr", "le", "pirate", "hacker", "le"),
        ("fr", "le", "dernier", "onzième", "le"),
        ("fr", "d’", "autos", "voitures", "de"),
        ("fr", "d’", "autos", "hôtels", "d’"),
        ("fr", "l'", "auto", "voiture", None),
        ("fr", "du", "médecin", "expert", "de l'"),
        ("fr", "ce", "lieu", "endroit", "cet"),
        ("fr", "ma", "voiture", "auto", "mon"),
        ("fr", "mon", "auto", "voiture", None),
        ("fr", "mon", "copain", "ami", "mon"),
        ("fr", "s'", "arrête", "stoppe", "se"),
        ("fr", "s'", "il", "elle", None),
        ("fr", "si", "grand", "énorme", "si"),
    ],
)
def test_a_word_follows_its_new_neighbour(lang, word, formerly, following, expected):
    assert agreeing_form(lang, word, following, formerly) == expected


def test_the_forms_that_may_change_are_known():
    assert changing_forms("en") == {"a", "an"}
    assert not changing_forms("de")
