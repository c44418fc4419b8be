"""Classify rules as contraction, spelling, synonym or omission, and select them by category."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from paranorm.errors import ParanormError
from paranorm.filter.rules import Rule, RuleSet
from paranorm.text.boundaries import END, HEAD
from paranorm.text.case import fold
from paranorm.text.languages import segmenter
from paranorm.text.profiles import entries, profile
from paranorm.text.spelling import build_spelling_key

CATEGORIES = ("contraction", "spelling", "synonym", "omission")

_SEPARATOR = re.compile("[ -]")
_get_spelling_function = cache(build_spelling_key)


def get_category(rule: Rule, lang: str | None) -> str:
    """Return the one of `CATEGORIES` that describes how the wordings of `rule` differ, by the profile of `lang`."""
    lang = lang or ""
    minor, major = fold(rule.minor), fold(rule.major)
    if _SEPARATOR.sub("", minor) == _SEPARATOR.sub("", major):
        return "spelling"
    if not _expand_contractions(minor, lang).isdisjoint(_expand_contractions(major, lang)):
        return "contraction"
    if _is_respelling(rule, lang):
        return "spelling"
    return "omission" if _is_omission(minor, major, lang) else "synonym"


def resolve_categories(select: Iterable[str], ignore: Iterable[str]) -> frozenset[str]:
    """Return the categories in `select`, or all if it is empty, less those in `ignore`. Items may be comma lists."""
    return frozenset(_parse_names(select) or CATEGORIES) - _parse_names(ignore)


def filter_by_category(rule_set: RuleSet, categories: frozenset[str]) -> RuleSet:
    """Remove the mined rules and key rules outside `categories`. Rules from decisions and phrase lists are kept."""

    def filter_rules(rules: Sequence[Rule]) -> list[Rule]:
        return [
            rule
            for rule in rules
            if rule.is_decided or (categories and get_category(rule, rule_set.lang) in categories)
        ]

    return rule_set._replace(rules=filter_rules(rule_set.rules), key_rules=filter_rules(rule_set.key_rules))


def _parse_names(values: Iterable[str]) -> set[str]:
    joined = values if isinstance(values, str) else ",".join(values)
    names = {name.strip().lower() for name in joined.split(",")} - {""}
    if unknown := sorted(names.difference(CATEGORIES)):
        raise ParanormError(f"unknown rule category {unknown[0]!r}: expected one of {', '.join(CATEGORIES)}")
    return names


def _expand_contractions(wording: str, lang: str) -> set[str]:
    """Return `wording` without spaces, and each result of expanding some of its contractions."""
    forms = {wording.replace(" ", "")}
    for short, full in _load_contractions(lang):
        forms |= {form.replace(short, full, count) for form in forms if short in form for count in (1, -1)}
    return forms


@cache
def _load_contractions(lang: str) -> list[tuple[str, str]]:
    """Return (contraction, expansion) pairs without spaces. `'d been: had been` gives 'd and had."""
    pairs = []
    for _, short, full in entries(profile(lang).section("contractions")):
        short_words, full_words = short.removeprefix("-").split(), full.split()
        while len(short_words) > 1 and short_words[-1:] == full_words[-1:]:
            del short_words[-1], full_words[-1]
        short, full = "".join(short_words), "".join(full_words)
        pairs.append((short, full))
        # The last character of a Japanese auxiliary is its inflection: ちゃう also occurs as ちゃっ.
        if profile(lang).unspaced and len(short) > 1 and short[-1] == full[-1]:
            pairs.append((short[:-1], full[:-1]))
    return list(dict.fromkeys(pairs))


def _is_respelling(rule: Rule, lang: str) -> bool:
    """The reading of a kanji depends on its neighbours, so the wordings are also compared within the rule's context."""
    get_key = _get_spelling_function(lang)
    left, right = (rule.left_context or "").removeprefix(HEAD), (rule.right_context or "").removesuffix(END)
    return any(
        get_key(fold(f"{before} {rule.minor} {after}")) == get_key(fold(f"{before} {rule.major} {after}"))
        for before, after in {("", ""), (left, right)}
    )


def _is_omission(minor: str, major: str, lang: str) -> bool:
    """Return whether the words of one wording are a proper subsequence of the other's."""
    split_words = segmenter(lang) or str.split
    shorter, longer = sorted((split_words(minor), split_words(major)), key=len)
    remaining = iter(longer)
    return len(shorter) < len(longer) and all(word in remaining for word in shorter)
