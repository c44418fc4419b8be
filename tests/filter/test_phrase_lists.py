import json
import pickle
from pathlib import Path

import pytest

from paranorm import Normalizer, ParanormError

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").split("\n") if line]


def from_list(rules, lang=None):
    Path("list.txt").write_text(rules, encoding="utf-8")
    return Normalizer("list.txt", lang=lang)


@pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
def test_faults_of_other_replacers(case, run):
    assert from_list(case["rules"])(case["input"]) == case["expected"]
    done = run("paranorm-filter", "--rules", "list.txt", "--lang", case["lang"], input=case["input"].encode())
    assert done.stdout == case["expected"].encode()


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("can => may", "I can't, you can.", "I can't, you may."),
        ("photo => picture", "the photo's edge, 'photo'", "the picture's edge, 'picture'"),
        ("homme => humain", "l'homme", "l'humain"),
        ("t => x\nclock => watch", "don't at six o'clock", "don't at six o'clock"),
        ("cafe => bar", "cafe\u0301 cafe", "cafe\u0301 bar"),
        ("café => bar", "CAFÉ, cafè, Café", "BAR, cafè, Bar"),
        ("à => vers", "À Paris, voilà, à toi", "Vers Paris, voilà, vers toi"),
        ("кот => кошка", "Кот, котёл, скот, кот", "Кошка, котёл, скот, кошка"),
        ("οδός => δρόμος", "ΟΔΌΣ οδός", "ΔΡΌΜΟΣ δρόμος"),
        ("कम => थोड़ा", "कमी कम", "कमी थोड़ा"),
        ("İzmir => Smyrna", "İ İzmir, Özmir", "İ Smyrna, Özmir"),
        ("c++ => cpp", "C++ and abc++", "CPP and abc++"),
        ("& => and", "you & me", "you and me"),
        ("pc => パソコン", "PCを使う", "パソコンを使う"),
        ("中国 => 中华", "我爱中国", "我爱中华"),
        ("can i => may i", "Can I go?", "May I go?"),
        ("i am => we are", "I am here, and I am glad.", "We are here, and we are glad."),
        ("TV => television", "TV is on TV", "Television is on television"),
        ("iphone => iPhone", "Iphone or iphone", "iPhone or iPhone"),
        ("do not => don't", "I DO NOT", "I DON'T"),
        ("a lot => much", "a\tlot a\xa0lot a-lot", "a\tlot much a-lot"),
        ("n't => not", "I don't", "I do not"),
        ("very very => very", "very very very very good", "very good"),
        (r"1\,000, one thousand", "one thousand", "1,000"),
        ("\ufeffphoto => picture\r\n\r\n", "photo", "picture"),
        ("a => b\na => c", "a", "b"),
    ],
)
def test_rewrites(rules, text, expected):
    assert from_list(rules)(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "www.photo.org example.com/?q=photo photo.jpg /srv/photo C:\\photo photo-op",
        "first.photo+x@mail.example.org #photo @photo $photo ${photo} {{ photo }} %photo% :photo --photo &photo;",
        '<a title="x > photo">, <code>a photo b</code>, <!-- photo -->, ``a photo``, [[photo]], [x](photo)',
        "{count, plural, one {a photo} other {no photo}}",
    ],
)
def test_what_is_not_prose_stays(text):
    assert from_list("photo => picture")(f"{text} photo") == f"{text} picture"


def test_lone_brackets_protect_nothing():
    assert (
        from_list("photo => picture")("1 < photo > 2, 5% photo, a: photo") == "1 < picture > 2, 5% picture, a: picture"
    )


@pytest.mark.parametrize("rules", ["a => b\nb => a", "a => b b\nb => a a", "a => b\nb => c\nc => a"])
def test_runaway_rules_leave_their_words_and_spare_the_rest(rules):
    assert from_list(rules + "\nphoto => picture")("x a photo b") == "x a picture b"


def test_long_chains_end():
    assert from_list("\n".join(f"w{n} => w{n + 1}" for n in range(60)))("w0") == "w60"


def test_explosive_growth_without_a_cycle_is_left():
    assert from_list("\n".join(f"w{n} => w{n + 1} w{n + 1}" for n in range(40)))("w0") == "w0"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("a => b\nc =>", "line 2: expected phrases on both sides"),
        ("a => b => c", "line 1"),
        ("photo\tpicture", r"not '\\t'"),
        ("photo;picture", "not ';'"),
        ("just some text", "expected a rule"),
    ],
)
def test_bad_lists_name_the_line(rules, message):
    with pytest.raises(ParanormError, match=message):
        from_list(rules)


def test_pickles():
    assert pickle.loads(pickle.dumps(from_list("photo => picture")))("a photo") == "a picture"


def test_offsets_point_into_the_original_across_chains_and_lines():
    text = "big\na big settee here"
    explanation = from_list("settee => sofa\nsofa here => couch\nbig => very large").explain(text)
    assert explanation.text == "very large\na very large couch"
    assert [(r.rule.rule_id, text[r.start : r.end], r.before, r.after, r.step) for r in explanation.rewrites] == [
        ("line-3", "big", "big", "very large", 1),
        ("line-3", "big", "big", "very large", 1),
        ("line-1", "settee", "settee", "sofa", 1),
        ("line-2", "settee here", "sofa here", "couch", 2),
    ]
