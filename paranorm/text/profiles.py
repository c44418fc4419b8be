"""What paranorm knows about each language: the files of db/languages, which docs/languages.md describes."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from paranorm.files import bundled


def entries(text: str) -> Iterator[tuple[int, str, str]]:
    """The number, name and value of each `name: value` line. A line without a colon is all name."""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith("#"):
            name, _, value = line.partition(":")
            yield number, name.strip(), value.strip()


class Profile:
    """The settings are read at once. The sections wait, since the filter reads every profile when it starts."""

    def __init__(self, text: str = "") -> None:
        head, *self._sections = text.split("\n[")
        self.settings = {name: value for _, name, value in entries(head)}
        self.unspaced = "unspaced" in self.settings
        self.capitalized_nouns = "capitalized nouns" in self.settings
        self.segmenter = self.settings.get("segmenter", "")
        self.tagger = self.settings.get("tagger", "")
        self.pronunciation = self.settings.get("pronunciation", "")
        self.given_tags = self.settings.get("given tags", "")
        self.always_capitalized = self.words("always capitalized")
        self.small_in_titles = self.words("small in titles")

    @cached_property
    def function_words(self) -> frozenset[str]:
        in_classes = (word.rstrip("?") for _, _, words in entries(self.section("classes")) for word in words.split())
        return self.words("other function words").union(in_classes)

    def words(self, setting: str) -> frozenset[str]:
        return frozenset(self.settings.get(setting, "").split())

    def section(self, name: str) -> str:
        return "\n".join(text.removeprefix(f"{name}]") for text in self._sections if text.startswith(f"{name}]"))


@cache
def profiles() -> dict[str, Profile]:
    paths = sorted((bundled("db") / "languages").iterdir())
    return {path.stem: Profile(path.read_text(encoding="utf-8")) for path in paths if path.suffix == ".txt"}


@cache
def profile(lang: str | None) -> Profile:
    """The profile of pt-BR is that of pt. An unknown language has an empty one."""
    return profiles().get((lang or "").partition("-")[0]) or Profile()


def in_any_language(setting: str) -> frozenset[str]:
    return frozenset().union(*(each.words(setting) for each in profiles().values()))


def likely_languages(words: Iterable[str]) -> list[str]:
    """The languages that have the most of `words`, which are folded, among their function words."""
    distinct = set(words)
    counts = {lang: len(each.function_words & distinct) for lang, each in profiles().items()}
    most = max(1, *counts.values())
    return [lang for lang, count in counts.items() if count == most]
