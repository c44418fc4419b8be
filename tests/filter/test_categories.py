import subprocess
import sys

import pytest

import paranorm
from paranorm.errors import ParanormError
from paranorm.filter.categories import CATEGORIES, get_category
from paranorm.filter.rules import Rule
from paranorm.store.normalizers import find_normalizers

TEXT = "I don't think that the theatre is near. Get a cab to the settee."


@pytest.mark.parametrize(
    ("lang", "minor", "major", "expected"),
    [
        ("en", "don't", "do not", "contraction"),
        ("en", "can't", "cannot", "contraction"),
        ("en", "we had", "we'd", "contraction"),
        ("en-GB", "he’s", "he has", "contraction"),
        ("en", "can not", "cannot", "spelling"),
        ("en", "favourite", "favorite", "spelling"),
        ("en", "know that", "know", "omission"),
        ("en", "photograph", "photo", "synonym"),
        ("de", "daß", "dass", "spelling"),
        ("fr", "pull-over", "pull", "synonym"),
        (None, "e-mail", "email", "spelling"),
        ("ja", "下さい", "ください", "spelling"),
        ("ja", "ちゃっ", "てしまっ", "contraction"),
        ("ja", "よりも", "より", "omission"),
        ("ja", "チョコ", "チョコレート", "synonym"),
    ],
)
def test_category_of_a_rule(lang, minor, major, expected):
    if lang == "ja":
        pytest.importorskip("fugashi")
    assert get_category(Rule("id", minor, major), lang) == expected


@pytest.mark.parametrize(
    "options", [["--select", "spelling"], ["--ignore=synonym,omission", "--ignore", "contraction"]]
)
def test_options_select_categories(run, options):
    output = run("paranorm-filter", "--rules", "en", *options, input=TEXT.encode()).stdout.decode()
    assert output == TEXT.replace("theatre", "theater")


def test_unknown_category_is_an_error(run):
    error = run("paranorm-filter", "--rules", "en", "--check", "--select", "speling", status=2).stderr.decode()
    assert "unknown rule category 'speling'" in error
    with pytest.raises(ParanormError, match="expected one of contraction"):
        paranorm.Normalizer("en", ignore="typo")


def test_decisions_apply_when_all_categories_are_ignored(mined, run, write):
    write({"decisions.txt": "[en]\nadd settee => sofa\nprefer could\n"})
    text, expected = "Can you take a photo of the settee?", "Could you take a photo of the sofa?"
    assert paranorm.Normalizer(paranorm.read_rules(), decisions="decisions.txt", ignore=CATEGORIES)(text) == expected
    run("paranorm", "decisions", "--import", "decisions.txt")
    assert paranorm.Normalizer(paranorm.read_rules(), ignore=CATEGORIES)(text) == expected


def test_categories_apply_to_every_language():
    normalizers = find_normalizers(None, ["en", "de"], None, 0.0, None, select=["spelling"])
    assert {get_category(rule, "de") for rule in normalizers.select_normalizer("de").rule_set.rules} == {"spelling"}


def test_categories_are_imported_only_on_request():
    script = "import sys, paranorm; paranorm.Normalizer('en'); assert 'paranorm.filter.categories' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
