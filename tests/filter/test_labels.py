"""A program's messages keep their accelerators and placeholders."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Normalizer, Rule, RuleSet
from paranorm.filter.phrase_list import parse_phrase_list

OWN = """remove => delete
folder => directory
log in => sign in
image => picture
quit => exit
filename => file name
research => R&D
percent => %
%s not found => cannot find %s
%s is gone => it is gone
"""
MINED = [
    Rule("1", "cannot", "could not", "<s>", "%s", method="adaptive"),
    Rule("2", "items", "things", "%s", "</s>", method="adaptive"),
    Rule("3", "show", "display", avoid_right=["%s"], method="adaptive"),
]
NORMALIZE = Normalizer(RuleSet([*parse_phrase_list(OWN, "list"), *MINED], "en"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("_Remove", "_Delete"),
        ("R&emove Folder...", "D&elete Directory..."),
        ("Open ~Folder", "Open ~Directory"),
        ("Open Fol_der", "Open _Directory"),
        ("Qui_t", "Exi_t"),
        ("_Open folder", "_Open directory"),
        ("Log _in", "Sign _in"),
        ("Add an _image", "Add a p_icture"),
        ("Add a_n image", "Add _a picture"),
        ("Remove (_R)", "Delete (_R)"),
        ("_Remove\t&Quit", "_Delete\t&Exit"),
        ("Remove %1$s from the folder {name}", "Delete %1$s from the directory {name}"),
        ("Sorry, %(file)s not found", "Sorry, cannot find %(file)s"),
        ("Cannot {verb} %d items", "Could not {verb} %d things"),
        ("Cannot \ufffc {{ n }} items (&I):", "Could not \ufffc {{ n }} things (&I):"),
        ("We show it and show $1 too.", "We display it and show $1 too."),
        ("Some research, 5 percent", "Some R&D, 5 %"),
        ("&Open research", None),
        ("%d percent", None),
        ("%(folder).1f %(a folder)s %<folder>s", None),
        ("Sorry, %s is gone", None),
        ("Set file_name first", None),
        ("Call _remove first.", None),
        ("_remove", None),
        ("folder%s folder{1} folder(s) %s-folder folder.%s \ufffcfolder", None),
        ("$t(a folder) @:folder.x @.lower:folder __folder__", None),
    ],
)
def test_labels(text, expected):
    assert NORMALIZE(text, whole=True) == NORMALIZE.explain(text, whole=True).text == (expected or text)


def test_offsets_are_those_of_the_raw_text():
    text = "plain\nRe_move %(n)s\nA folder\n%s folder %s"
    assert [text[start:end] for _, start, end in NORMALIZE.find(text)] == ["Re_move", "folder", "folder"]


def test_japanese_labels():
    rules = [Rule("1", "消去", "削除", "を", "</s>", method="adaptive"), Rule("2", "個", "件", "%s", method="adaptive")]
    assert Normalizer(RuleSet(rules, "ja"))("%d個を消去(_D)", whole=True) == "%d件を削除(_D)"


WORDS = ["remove", "folder", "log in", "an image", "not found", "percent", "research", "items", "%s", "%2$d", "{x}"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS), max_size=5), st.sampled_from(["_Remove", "Lo&g in", "Quit(~Q)", "~Open"]))
def test_every_mark_survives(words, label):
    text = " ".join([label, *words])
    mark = re.search("[_&~]", label)[0]
    result = NORMALIZE(text)
    assert result.count(mark) == len(re.findall(f"{mark}[A-Za-z]", result)) == 1
    assert re.findall(r"%[s2]\S*|\{x}", result) == re.findall(r"%[s2]\S*|\{x}", text)
