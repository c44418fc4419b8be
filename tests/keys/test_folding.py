import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paranorm.filter.keys.folding import FOLDING_VERSION, Folder

ENGLISH = Folder("en")
BARE = [
    ("  Hello,   WORLD!! ", "hello world"),
    ("I can't; I cannot, and I won’t.", "i can not i can not and i will not"),
    ("I can't can't can't.", "i can not can not can not"),
    (
        "He's here, and he's been ill. Let's go; they'd've gone",
        "he is here and he has been ill let us go they would have gone",
    ),
    ("The outlet's 'on'", "the outlet is on"),
    ("“Why?!” – Really??", "why ? really ?"),
    ("¿Vienes？", "vienes ?"),
    ("_Save As…", "save as"),
    ("Re&move", "remove"),
    ("Open (_O)", "open"),
    ("Can't copy '%1$s' to {target}: %(why)s", "can not copy %s to %s %s"),
    ("Ｔｏｍ ｉｓ １８", "tom is 18"),
    ("Cafe\u0301 co\xadoperation", "café cooperation"),
    ("From -1.5 to .5 by 9:30, 1–2 times", "from -1.5 to .5 by 9:30 1-2 times"),
    ("Use --force if a != b in C++", "use --force if a ! = b in c + +"),
    ("user_name is 10² $", "user_name is 10² $"),
    ("a\tb\r", "a b"),
    ("...", ""),
    ("I sent $20, or %20 of it", "i sent $ 20 or % 20 of it"),
    ("Copy %2 to %1, or %1$5d", "copy %s to %s or %s"),
    ("He is 5’10”, not “6”", "he is 5 ′ 10 ″ not 6"),
    ("Run -V on 5 MW and %d KB in the US", "run -V on 5 MW and %s kB in the US"),
]


@pytest.mark.parametrize(("text", "words"), BARE)
def test_a_line_becomes_bare_words(text, words):
    assert ENGLISH(text) == words


def test_the_version_is_raised_when_folding_changes():
    """People store keys. Where the cases above have to change, so has the version."""
    digests = {1: "cd4f476a", 2: "264966c9"}
    assert hashlib.sha256(ascii(BARE).encode()).hexdigest()[:8] == digests[FOLDING_VERSION]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("You know.", "You know?"),
        ("1.5 kg", "15 kg"),
        ("1,5 kg", "1 5 kg"),
        ("It is -3", "It is 3"),
        ("10²", "102"),
        ("$5", "€5"),
        ("5%", "5"),
        ("a < b", "a > b"),
        ("a != b", "a = b"),
        ("C#", "C"),
        ("now here", "nowhere"),
        ("We'll go", "Well go"),
        ("Open %s", "Open"),
        ("काम", "कम"),
    ],
)
def test_what_marks_and_spaces_tell_apart_stays_apart(one, other):
    assert ENGLISH(one) != ENGLISH(other)


@pytest.mark.parametrize(
    "texts",
    [
        ("I sent $20", "I sent $5000", "I sent $1", "I sent %s", "I sent -$20", "I sent $(20)", "I sent €20"),
        ("$.50", "$50", "$-50", "$1.50", "$2.50", "US$50"),
        ("%20 indirim", "%50 indirim", "%s indirim", "%1,5 indirim", "%2,5 indirim"),
        ("%20'i", "%50'i", "%s"),
        ("%1 and %20", "%1 and %30", "%1 and %2"),
        ("It is 5' long", 'It is 5" long', "It is 5 long"),
        ("It is %d’ long", "It is %d” long", "It is %d long"),
        ("5 - 10", "5, 10", "5 -10", "5:10"),
        ("$5–$10", "$5, $10"),
        ("5%-10%", "5%, 10%"),
        ("%d-%d", "%d:%d", "%d, %d"),
        ("Offset -%d", "Offset %d"),
        ("気温は-5度", "気温は5度"),
    ],
)
def test_different_quantities_have_different_keys(texts):
    assert len(set(map(ENGLISH, texts))) == len(texts)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("5 mW", "5 MW"),
        ("5mW", "5MW"),
        ("A 5-mW laser", "A 5-MW laser"),
        ("%d Mb", "%d MB"),
        ("2 Gbps", "2 GBps"),
        ("4 KiB", "4 Kib"),
        ("3 mΩ", "3 MΩ"),
        ("10 mm", "10 mM"),
        ("7 pA", "7 Pa"),
        ("1 t", "1 T"),
        ("Power (mW)", "Power (MW)"),
        ("Use -v", "Use -V"),
        ("Use `-rf`", "Use `-Rf`"),
        ("[-a|-b]", "[-a|-B]"),
        ("Tell us news", "Tell US news"),
        ("Ask who", "Ask WHO"),
        ("it", "IT"),
        ("I like turkey", "I like Turkey"),
    ],
)
def test_significant_case_is_preserved(one, other):
    assert ENGLISH(one) != ENGLISH(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("TELL US WHO DID IT!", "Tell us who did it"),
        ("Who Did It", "who did it"),
        ("IT DRAWS 5 MW", "It draws 5 MW"),
        ("At 5 PM or 6 AM", "at 5 pm or 6 am"),
        ("5 KM, 500 MG, 2 mL", "5 km, 500 mg, 2 ml"),
        ("4 KB", "4 kB"),
        ("My PC and TV", "my pc and tv"),
        ("COVID-19 E-Mail", "covid 19 e-mail"),
        ("Copy %1 to %2", "Copy {0} to {1}"),
        ("Press \"5\" or '%s'", "Press 5 or %s"),
        ("5 – 10", "5-10"),
        ("5'10\"", "5′10″"),
    ],
)
def test_insignificant_case_and_notation_are_folded(one, other):
    assert ENGLISH(one) == ENGLISH(other)


def test_german_polite_pronouns_keep_their_capital_in_mid_sentence():
    fold = Folder("de")
    assert fold("Sie kommen. Ihre Frau kennt Sie.") == "sie kommen ihre frau kennt Sie"
    assert fold("KOMMEN SIE") == fold("Kommen sie") != fold("Kommen Sie")
    assert fold.fold_phrase("Ihre Frau") == "Ihre frau"


@pytest.mark.parametrize("lang", ["en", "de"])
@given(tokens=st.lists(st.sampled_from([*"5 -.'\"mMWbBTv", "US", "Sie", "Turkey", ". "]), max_size=10))
def test_the_fast_path_preserves_the_same_case_as_the_slow_path(lang, tokens):
    fold, line = Folder(lang), "".join(tokens)
    assert fold(line) == fold(line + "\t")


@given(st.text("abIn't sdm.,!?\";:-01", max_size=30))
def test_the_quick_way_agrees_with_the_careful_one(line):
    assert ENGLISH(line) == ENGLISH(line + "\t")


@given(st.lists(st.text("aB't ?.-1%s_é\u2028\r\x00\udc80？", max_size=12), min_size=1, max_size=5))
def test_lines_are_folded_each_by_itself(lines):
    assert ENGLISH("\n".join(lines)).split("\n") == [ENGLISH(line) for line in lines]


def test_japanese_endings_become_words_of_their_own():
    pytest.importorskip("fugashi")
    fold = Folder("ja")
    assert fold("本を、読んだ。") == fold("本を読んだ") == "本 を 読む た"
    assert fold("読みません") == "読む ます ず"
    assert (
        len({fold(text) for text in ("行く", "行け", "行こう", "行くな", "行きな", "行ける", "行った", "行ったら")})
        == 8
    )
    assert fold.finish(fold("%s を２つ開く(_O)")) == "%sを2つ開く"
