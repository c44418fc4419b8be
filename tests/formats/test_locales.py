"""One function decides a file's locale."""

import re
from pathlib import Path

import pytest
import yaml

import paranorm
from paranorm.formats.locales import find_path_locale, resolve_locale
from paranorm.formats.registry import BY_SUFFIX, ENTRIES

SIBLINGS = ["docs/en/a.md", "l/en.json", "l/devise.en.yml", "app.properties", "app_de.properties", "GUIDE.fr.md"]


def locate(name):
    return find_path_locale(Path(name), BY_SUFFIX[Path(name).suffix])


@pytest.mark.parametrize(
    ("name", "locale", "pattern"),
    [
        ("de.json", "de", "*.json"),
        ("l/en-us.json", "en-US", "l/*.json"),
        ("l/es_419.json", "es-419", "l/*.json"),
        ("l/fil.json", "fil", "l/*.json"),
        ("l/zz.json", "und", "l/*.json"),
        ("l/devise.zh-TW.yml", "zh-TW", "l/devise.*.yml"),
        ("web/_locales/pt_BR/messages.json", "pt-BR", "web/_locales/*/messages.json"),
        ("app_fr.arb", "fr", "app_*.arb"),
        ("app_pt_BR.properties", "pt-BR", "app_*.properties"),
        ("app.properties", None, "app_*.properties"),
        ("x/sr@latin/LC_MESSAGES/app.po", "sr-Latn", "x/*/LC_MESSAGES/app.po"),
        ("tool_az@latin.ts", "az-Latn", "tool_*.ts"),
        ("res/values/strings.xml", None, "res/values-*/strings.xml"),
        ("res/values-pt-rBR/strings.xml", "pt-BR", "res/values-*/strings.xml"),
        ("res/values-b+sr+Latn/strings.xml", "sr-Latn", "res/values-*/strings.xml"),
        ("res/values-iw-land/strings.xml", "he", "res/values-*-land/strings.xml"),
        ("res/values-night/strings.xml", None, "res/values-*-night/strings.xml"),
        ("Base.lproj/Main.strings", None, "*.lproj/Main.strings"),
        ("zh-Hant.lproj/Main.strings", "zh-Hant", "*.lproj/Main.strings"),
        ("README.zh-CN.md", "zh-CN", "README.*.md"),
        ("GUIDE.md", None, "GUIDE.*.md"),
        ("film.de.srt", "de", "film.*.srt"),
        ("docs/de/guide/a.md", "de", "docs/*/guide/a.md"),
    ],
)
def test_path_names_the_locale(write, name, locale, pattern):
    write(dict.fromkeys(SIBLINGS, ""))
    assert locate(name) == (locale, str(Path(pattern).absolute()))


@pytest.mark.parametrize(
    "name",
    [
        *("it.md", "how-to.md", "chart.js.md", "src/io/a.md", "docs/js/a.md", "user_id.json", "workflows/ml.yml"),
        *("docs/de/mkdocs.yml", "application-it.properties"),
    ],
)
def test_path_names_no_locale(write, name):
    write(dict.fromkeys([*SIBLINGS, "application.properties"], ""))
    assert locate(name) is None


@pytest.mark.parametrize(
    ("name", "declared", "expected"),
    [
        ("de.po", "fr", "fr"),
        ("de.po", "en", "de"),
        ("zh_TW.po", "zh", "zh-TW"),
        ("de/LC_MESSAGES/app.po", "fr", "de"),
        ("app.po", "fr", "fr"),
        ("app.po", None, None),
    ],
)
def test_load_and_check_resolve_a_declared_locale_alike(write, name, declared, expected):
    assert resolve_locale(Path(name), locate(name), declared) == expected
    if expected:
        write({name: f'msgid ""\nmsgstr "Language: {declared}\\n"\n\nmsgid "Open"\nmsgstr "xyz"\n'})
        assert paranorm.load(name)[0].langs == ("en", expected)
        normalizer = paranorm.Normalizer(
            paranorm.RuleSet([paranorm.Rule("1", "xyz", "abc")], expected.replace("zh-TW", "zh"))
        )
        assert len(paranorm.check_file(name, normalizer)) == 1


def test_pre_commit_hooks_take_every_format_but_plain_text(root):
    pattern = re.compile(yaml.safe_load((root / ".pre-commit-hooks.yaml").read_text())[0]["files"])
    paths = {
        suffix: f"locales/values/de{suffix}" for entry in ENTRIES if entry.name != "text" for suffix in entry.suffixes
    }
    assert [path for path in paths.values() if not pattern.search(path)] == []
