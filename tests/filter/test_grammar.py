"""The words around a rewrite still fit it."""

import pytest

from paranorm import Normalizer, RuleSet
from paranorm.filter.phrase_list import parse_phrase_list


def normalizer(rules, lang, method="added"):
    return Normalizer(RuleSet([rule._replace(method=method) for rule in parse_phrase_list(rules, "list")], lang))


@pytest.mark.parametrize("method", ["added", "adaptive"])
@pytest.mark.parametrize("names_language", [True, False])
@pytest.mark.parametrize(
    ("lang", "rules", "text", "expected"),
    [
        ("en", "image => picture\ncar => automobile", "It is an image of a car.", "It is a picture of an automobile."),
        ("en", "lift => elevator", "A lift is here. TAKE A LIFT NOW.", "An elevator is here. TAKE AN ELEVATOR NOW."),
        ("en", "image => unit\nwhile => hour", "It is an image for a while.", "It is a unit for an hour."),
        (
            "en",
            "car => auto",
            "Get a <b>car</b>, a *car* or a [car](x).",
            "Get an <b>auto</b>, an *auto* or an [auto](x).",
        ),
        ("en", "pills => elixirs", "Take the vitamin A pills.", "Take the vitamin A elixirs."),
        ("en", "car => auto", "It is a small car, not a\tcar.", "It is a small auto, not a\tauto."),
        ("en", "one single => a", "It is one single egg or one single pear.", "It is an egg or a pear."),
        ("en", "one => a\ncar => auto\negg => pear", "It is one car and one egg.", "It is an auto and a pear."),
        ("en", "an => the\nimage => picture", "It is an image.", "It is the picture."),
        ("en", "one => a", "It is one %s.", None),
        ("fr", "cela => ça", "Cela est vrai, et je vois cela.", "C'est vrai, et je vois ça."),
        ("fr", "cela => ça", "Tout cela est vrai.", None),
        ("fr", "voiture => auto", "Je vois la voiture et pas de voiture.", "Je vois l'auto et pas d'auto."),
        ("fr", "voiture => auto", "J’aime la voiture.", "J’aime l’auto."),
        ("fr", "autos => voitures", "Je n'ai pas d'autos.", "Je n'ai pas de voitures."),
        ("fr", "auto => voiture", "Je ne vois pas l'auto.", None),
        (
            "fr",
            "lieu => endroit",
            "Je suis près du lieu, dans ce lieu.",
            "Je suis près de l'endroit, dans cet endroit.",
        ),
        ("fr", "c' => cela", "Je sais que c'est vrai.", "Je sais que cela est vrai."),
        ("fr", "pas du => pas de", "Je ne veux pas du alcool.", "Je ne veux pas d'alcool."),
        ("es", "niños => hijos", "Los padres y niños de ella.", "Los padres e hijos de ella."),
        ("es", "casa => oficinas", "Yo voy a casa con ella.", "Yo voy a oficinas con ella."),
        ("cs", "dům => objekt", "Máme auto a dům.", "Máme auto a objekt."),
        ("it", "alunno => studente", "Non sono un alunno di qui.", "Non sono uno studente di qui."),
    ],
)
def test_agreement(lang, rules, text, expected, method, names_language):
    normalize = normalizer(rules, lang if names_language else None, method)
    assert normalize(text) == normalize.explain(text).text == (expected or text)


def test_the_article_is_part_of_the_rewrite_and_not_of_the_finding():
    normalize, text = normalizer("image => picture", "en"), "See an image."
    assert [(one.start, one.before, one.after) for one in normalize.explain(text).rewrites] == [
        (4, "an image", "a picture")
    ]
    assert [text[start:end] for _, start, end in normalize.find(text)] == ["image"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I took an\nimage of it.", None),
        ("I took a\nphoto of it.", "I took a\npicture of it."),
        ("image\nphoto", "picture\npicture"),
        ("It was late. I took one\napple.", None),
    ],
)
def test_an_article_may_be_on_another_line(text, expected):
    assert normalizer("image, photo => picture\none => a", "en")(text) == (expected or text)


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("faq => frequently asked questions", "Read the FAQ first.", "Read the frequently asked questions first."),
        ("faq => frequently asked questions", "FAQ: see below", "Frequently asked questions: see below"),
        ("faq => frequently asked questions", "READ THE FAQ", "READ THE FREQUENTLY ASKED QUESTIONS"),
        ("FAQ => frequently asked questions", "The FAQ Guide", "The Frequently Asked Questions Guide"),
        ("asap => as soon as possible", "Do it ASAP, please.", "Do it as soon as possible, please."),
        ("db => database\ncpu => processor", "The DB needs a CPU.", "The database needs a processor."),
        ("db => database", "Open the HTML DB", "Open the HTML database"),
        ("tv => tv set\ncd => dvd", "My TV plays a CD.", "My TV set plays a DVD."),
        ("big => large\ncafe => coffee shop", "It is a BIG CAFE here.", "It is a LARGE COFFEE SHOP here."),
        ("cafe => coffee shop", "The Cafe Guide", "The Coffee Shop Guide"),
        ("cafe => coffee shop", "Cafe of the Year", "Coffee Shop of the Year"),
        ("cafe => coffee shop", "Cafe owners know Tom", "Coffee shop owners know Tom"),
        ("cafe => coffee shop", "Cafe", "Coffee shop"),
        ("call => get hold of", "Call Tom.", "Get hold of Tom."),
        ("settings => list of options", "Open Settings", "Open List of Options"),
        ("tom can speak french => tom speaks french", "Tom can speak French", "Tom speaks French"),
        ("log in => sign on", "Log In\tLog in", "Sign On\tSign on"),
        ("the [cafe => coffee shop]", "The cafe is shut.", "The coffee shop is shut."),
    ],
)
def test_case_of_own_rules(rules, text, expected):
    assert normalizer(rules, "en")(text) == expected


def test_german_has_no_title_case():
    assert normalizer("handy => mobiles gerät", "de")("Handy Kaufen") == "Mobiles gerät Kaufen"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw Big Ben and The Big Sleep.", None),
        ("Don't Look Up", None),
        ("It's a Wonderful Life", None),
        ("It's a wonderful life", "It is a wonderful life"),
        ("It's Tom.", "It is Tom."),
        ("He said, \"I don't know.\" I don't.", 'He said, "I don\'t know." I do not.'),
        ("The word “big”, or 'big', or ‘a big one’, is big.", "The word “big”, or 'big', or ‘a big one’, is large."),
        ('She wrote, "We are big', None),
        ('Paris is big," she said of the big town.', 'Paris is big," she said of the large town.'),
        ('"Is it big?" "It\'s big."', '"Is it large?" "It is large."'),
        ('A 5" nail is big.', 'A 5" nail is large.'),
    ],
)
def test_mined_rules_leave_names_titles_and_quotations(text, expected):
    normalize = normalizer("big => large\ndon't => do not\nit's => it is", "en", "adaptive")
    assert normalize(text) == (expected or text)


def test_own_rules_hold_in_quotations():
    assert normalizer("big => large", "en")('Click "Make it big".') == 'Click "Make it large".'


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("ワード => 単語", "キーワードとワードとワードパッド", "キーワードと単語とワードパッド"),
        ("電話 => 通話", "電話番号と携帯電話と電話", "電話番号と携帯電話と通話"),
        ("電話 => 通話", "毎日電話する。", "毎日通話する。"),
        ("本 => 書籍", "2本の本", "2本の書籍"),
        ("ユーザ => ユーザー", "ユーザ名とユーザー名", "ユーザー名とユーザー名"),
    ],
)
def test_no_match_inside_a_japanese_compound(rules, text, expected):
    assert normalizer(rules, "ja")(text) == expected
