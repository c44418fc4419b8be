import re
from pathlib import Path

import pytest

from paranorm.files import bundled
from paranorm.text.profiles import entries, likely_languages, profile, profiles

MANUAL = Path(__file__).parents[2] / "docs" / "languages.md"


@pytest.mark.parametrize("lang", profiles())
def test_every_sound_that_a_form_names_is_defined(lang):
    sounds = {name for _, name, _ in entries(profile(lang).section("sounds"))}
    assert set(re.findall(r"(\S+)=", profile(lang).section("forms"))) == {s.removeprefix("not ") for s in sounds}


@pytest.mark.parametrize("lang", profiles())
def test_the_manual_describes_every_setting_and_section(lang):
    """A misspelled name would be ignored without a word."""
    text = (bundled("db") / "languages" / f"{lang}.txt").read_text(encoding="utf-8")
    names = {*profile(lang).settings, *re.findall(r"^\[.*\]$", text, re.M)}
    assert names <= set(re.findall(r"`([^`:\n]+)[^`\n]*`", MANUAL.read_text(encoding="utf-8")))


def test_a_region_shares_its_language_and_an_unknown_language_has_nothing():
    assert profile("de-CH").capitalized_nouns
    assert not profile("eo").settings
    assert not profile(None).function_words


def test_function_words_tell_the_language():
    assert likely_languages(["take", "a", "lift", "to", "the", "roof"]) == ["en"]
    assert likely_languages(["voy", "a", "su", "casa", "y", "vuelvo"]) == ["es"]
    assert {"en", "es"} <= set(likely_languages(["a", "lift"]))
    assert likely_languages(["lift"]) == []
