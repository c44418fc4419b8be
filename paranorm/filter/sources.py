"""Find rules by name: a starter pack, a compiled file or a phrase list."""

import re
from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.files import StrPath, bundled
from paranorm.filter.compiled import parse_compiled
from paranorm.filter.phrase_list import parse_phrase_list
from paranorm.filter.rules import RuleSet, Variant
from paranorm.text.languages import base_language, standard_code

type RuleSources = StrPath | list[str] | list[Path] | list[StrPath] | tuple[StrPath, ...]

_JSON_START = re.compile(r'\s*\{\s*(?:"|\Z)')


def starter_packs() -> dict[str, Path]:
    return {path.name.partition(".")[0]: path for path in sorted(bundled("db").glob("*.rules.json"))}


def open_rules(sources: RuleSources, lang: str | None = None) -> RuleSet:
    """Read packs or rule files of one language as one rule set. A file that has a pack's name is written ./en."""
    rule_set, *others = open_rule_sets(sources, lang)
    if others:
        raise ParanormError(f"the rules are for {rule_set.lang} and {others[0].lang}: give those of one language")
    return rule_set


def open_rule_sets(sources: RuleSources, lang: str | None = None) -> list[RuleSet]:
    """Return one rule set a language. The first is for `lang`, or else the first language, and has the phrase lists."""
    names = list(dict.fromkeys(sources)) if isinstance(sources, list | tuple) else [sources]
    if not names:
        raise ParanormError("expected at least one pack or rule file")
    lang = lang and standard_code(lang)
    rule_sets = [_read_rule_set(name, is_first=index == 0) for index, name in enumerate(names)]
    default_lang = lang or next((each.lang for each in rule_sets if each.lang), None)
    groups: dict[str, list[RuleSet]] = {base_language(default_lang or ""): []}
    for rule_set in rule_sets:
        groups.setdefault(base_language(rule_set.lang or default_lang or ""), []).append(rule_set)
    if not all(groups.values()):
        raise ParanormError(f"{names[0]} has rules for {rule_sets[0].lang}, not for {lang}")
    return [_merge_rule_sets(group, default_lang) for group in groups.values()]


def _merge_rule_sets(rule_sets: list[RuleSet], default_lang: str | None) -> RuleSet:
    """Of equal rules the first wins. Families are renumbered so that each keeps its own number."""
    lang = next((each.lang for each in rule_sets if each.lang), default_lang)
    if len(rule_sets) == 1:
        return rule_sets[0]._replace(lang=lang)
    variants: list[Variant] = []
    for rule_set in rule_sets:
        offset = max((variant.family for variant in variants), default=0)
        variants += [variant._replace(family=variant.family + offset) for variant in rule_set.variants]
    return RuleSet(
        [rule for each in rule_sets for rule in each.rules],
        lang,
        " ".join(dict.fromkeys(each.credit for each in rule_sets if each.credit)) or None,
        " + ".join(each.signature for each in rule_sets if each.signature) or None,
        [rule for each in rule_sets for rule in each.key_rules],
        variants,
        [swap for each in rule_sets for swap in each.variant_swaps],
        report_rules=[rule for each in rule_sets for rule in each.report_rules],
    )


def _read_rule_set(source: StrPath, *, is_first: bool) -> RuleSet:
    """The line numbers of a phrase list are its rule ids, so those of later lists start with the file's name."""
    packs = starter_packs()
    path = packs.get(source.lower(), Path(source)) if isinstance(source, str) else Path(source)
    if not path.exists():
        raise ParanormError(f"{source} is neither a file nor a starter pack ({', '.join(packs)})")
    text = read_rule_text(path)
    if _JSON_START.match(text):
        return parse_compiled(text, str(source))
    from paranorm.filter.phrase_table import parse_phrase_table

    rules = parse_phrase_table(text, str(source))
    rules = parse_phrase_list(text, str(source)) if rules is None else rules
    return RuleSet(rules if is_first else [rule._replace(rule_id=f"{path.name}:{rule.rule_id}") for rule in rules])


def read_rule_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ParanormError(f"{path} is not UTF-8 text: save it as UTF-8 (a database goes after --db)") from None
