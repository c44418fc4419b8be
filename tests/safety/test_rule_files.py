"""Phrase lists and decisions as people write them are applied as meant, or refused."""

from pathlib import Path

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import paranorm
from paranorm import Normalizer, ParanormError, Rule, RuleSet
from paranorm.filter.phrase_list import escape, parse_phrase_list


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.csv", "from,to\nphoto,picture\n"),
        ("r.txt", "from,to\nphoto,picture\n"),
        ("r.csv", '\ufeffHouse style\r\n\r\nPreferred Term;Avoid;Note\r\npicture;"photo";"a; b"\r\n;;\r\n'),
        ("r.tsv", "Source\tTarget\nphoto\tpicture\n"),
        ("r.csv", "photo => picture\n"),
        ("r.txt", "// Style\nphoto => picture // note\n"),
        ("r.txt", '"photo" => "picture"'),
        ("r.txt", "“photo”, 'snap, shot' => 'picture'"),
        ("r.txt", '"picture", "photo"'),
        ("r.txt", "`photo` => `picture`"),
        ("r.txt", "From => To\nphoto => picture"),
    ],
)
def test_phrase_list_is_read_as_meant(write, name, content):
    write({name: content})
    assert Normalizer(name)("Go to a photo from here") == "Go to a picture from here"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.csv", "alt,neu\nphoto,picture\n", "no header"),
        ("r.csv", "from,to\n1,000,a thousand\n", "line 2: expected 2 cells"),
        ("r.csv", "from,to\nphoto,\n", "line 2: expected both"),
        ("r.txt", "photo => picture ; note", "comment starts with #"),
        ("r.txt", "photo => picture /* note */", "comment starts with #"),
        ("r.txt", "photo => picture -- note", "comment starts with #"),
        ("r.txt", "photo => picture (house style)", "written into the text"),
        ("r.txt", "photo => picture//note", "written into the text"),
        ("r.txt", "photo => picture / image", "written into the text"),
        ("r.txt", "- photo => picture", "cannot start with '-'"),
        ("r.txt", "1. photo => picture", "cannot start with '1.'"),
        ("r.txt", "; c, photo", "cannot start with ';'"),
        ("r.txt", "'n' => and", "ambiguous"),
        ("r.txt", 'Save => "Save"', "ambiguous"),
    ],
)
def test_ambiguous_phrase_list_is_refused(write, name, content, message):
    write({name: content})
    with pytest.raises(ParanormError, match=message):
        Normalizer(name)


@given(
    st.lists(
        st.lists(st.text("ab1.()`\"'“”/*;-#,=>\\[", min_size=1, max_size=4), min_size=1, max_size=3),
        min_size=2,
        max_size=2,
    )
)
def test_escaped_phrases_round_trip(phrases):
    minor, major = (" ".join(words) for words in phrases)
    [rule] = parse_phrase_list(f"{escape(minor)} => {escape(major)}", "list")
    assert (rule.minor, rule.major) == (minor, major)


def test_several_rule_files_are_merged_with_distinct_ids(write):
    write({"a.txt": "folder => directory\n", "b.txt": "photo => picture\n"})
    text, rewrites = Normalizer(["a.txt", "en", "b.txt"]).explain("It isn't a photo folder.")
    assert text == "It is not a picture directory."
    assert len({rewrite.rule.rule_id for rewrite in rewrites}) == 3
    with pytest.raises(ParanormError, match="for en and de"):
        Normalizer(["en", "de"])


def test_preference_for_unknown_wordings_is_applied_or_refused(write):
    write({"pair.txt": "prefer gizmo => widget\n", "lone.txt": "prefer widget\n", "known.txt": "prefer taxi\n"})
    assert Normalizer("en", decisions="pair.txt")("The gizmo.") == "The widget."
    assert Normalizer("en", decisions="known.txt")("I need a cab.") == "I need a taxi."
    with pytest.raises(ParanormError, match="prefer OTHER => widget"):
        Normalizer("en", decisions="lone.txt")


def test_import_names_a_preference_without_effect(mined, write, run):
    write({"d.txt": "add settee => sofa\nprefer gizmo => widget\n"})
    assert b'"prefer gizmo => widget" changes nothing' in run("paranorm", "decisions", "--import", "d.txt").stderr


@pytest.mark.parametrize("decision", ["prefer that", "prefer know that", "prefer know => know that"])
def test_deletion_is_stopped_and_not_reversed(decision):
    Path("d.txt").write_text(decision)
    rule_set = RuleSet([Rule("1", "know that", "know", method="adaptive")], "en")
    text = "I know Tom. I know that he left."
    assert Normalizer(rule_set, decisions="d.txt")(text) == text


@pytest.mark.parametrize("value", [["a cab"], numpy.array(["a cab"]), b"a cab", None, 5])
def test_one_text_must_be_a_string(value):
    normalizer = Normalizer(RuleSet([]))
    for method in (normalizer, normalizer.explain, normalizer.key):
        with pytest.raises(TypeError, match="must be a str"):
            method(value)


@pytest.mark.parametrize("value", ["a cab", {"text": "a cab"}, numpy.array([["a cab"]])])
def test_many_texts_must_be_a_sequence(value):
    with pytest.raises(TypeError, match="sequence of str"):
        Normalizer(RuleSet([])).normalize_all(value)


@pytest.mark.parametrize(
    ("minor", "major", "source", "expected"),
    [
        ("inc", "(inc)", "An **inc**b, an inc.", "An **inc**b, an (inc)."),
        ("wow", "wow!", "wow[link](a) wow", "wow[link](a) wow!"),
        ("etc", "etc.", "*etc* and *etc*`a`", "*etc.* and *etc.*`a`"),
        ("株式会社", "(株)", "これは**株式会社**です。", "これは**株式会社**です。"),
    ],
)
def test_replacement_keeps_markdown_structure(minor, major, source, expected):
    normalizer = Normalizer(RuleSet([Rule("1", minor, major)]))
    assert paranorm.revise_text(source, normalizer, format="markdown").text == expected


@pytest.mark.parametrize(("major", "expected"), [("100%iger", "100%%iger"), ("100 %", "100 %%"), ("5%(a", "5%%(a")])
def test_percent_sign_is_doubled_in_a_format_string(major, expected):
    catalog = '#, c-format\nmsgid "a"\nmsgstr "Ein %s Treffer"\n'
    normalizer = Normalizer(RuleSet([Rule("1", "voller", major)], "de"))
    assert paranorm.revise_text(catalog % "voller", normalizer, format="po").text == catalog % expected


@pytest.mark.parametrize(
    ("name", "major", "source", "expected"),
    [
        ("en.json", "account", '{"a": "A user: [user]Bob[/user]"}', '{"a": "An account: [user]Bob[/user]"}'),
        ("app_en.arb", "{x", '{"a": "The user"}', '{"a": "The user"}'),
        ("a.md", "account", "::: code-group\nuser = 1\n:::\n\nuser\n", "::: code-group\nuser = 1\n:::\n\naccount\n"),
    ],
)
def test_replacement_keeps_syntax_that_the_format_does_not_declare(run, write, name, major, source, expected):
    write({name: source, "r.txt": f"user => {major}"})
    assert run("paranorm-filter", "--rules", "r.txt", "--lang", "en", name).stdout.decode() == expected
