"""Make blocks hold for keys. A key has no direction, so two blocked wordings stay apart by whatever way they meet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from paranorm.filter.decisions.file import Decision
from paranorm.filter.keys.folding import Folder
from paranorm.filter.keys.keyer import FILLER
from paranorm.filter.matching.rewriter import Rewriter
from paranorm.filter.phrase_list import split_marks
from paranorm.filter.rules import Rule, RuleSet
from paranorm.text.boundaries import END, HEAD


def without_blocked(rule_set: RuleSet, decisions: Iterable[Decision]) -> Sequence[Rule]:
    """The key rules that remain. To block a rewriting rule by its id is to block its two wordings."""
    blocks = [(minor, major) for action, minor, major, _ in decisions if action == "block" and minor]
    if not blocks or not rule_set.key_rules:
        return rule_set.key_rules
    by_id = {rule.rule_id: (rule.minor, rule.major) for rule in rule_set.rules}
    blocks = [by_id.get(minor, (minor, None)) if major is None else (minor, major) for minor, major in blocks]
    lone = {minor for minor, major in blocks if major is None}
    fold = Folder(rule_set.lang)

    def fold_both_positions(wording: str) -> tuple[str, str]:
        """Return the bare words of `wording` at the start of a sentence and in mid-sentence."""
        phrase = split_marks(wording)[1]
        return fold(phrase), fold.fold_phrase(phrase)

    rules = [rule for rule in rule_set.key_rules if rule.rule_id not in lone]
    places = _Places(rules)
    blocked_wordings = {words for wording in lone for words in fold_both_positions(wording)}
    blocked_pairs = {
        pair
        for minor, major in blocks
        if major
        for pair in zip(fold_both_positions(minor), fold_both_positions(major), strict=True)
    }
    dropped = {rule.rule_id for words in blocked_wordings for rule in places.changing(words)}
    twins = {twin for pair in blocked_pairs for twin in places.twins(*pair)}
    return _keeping_apart([rule for rule in rules if rule.rule_id not in dropped], sorted(twins))


class _Places:
    """Where a wording can meet the rules."""

    def __init__(self, rules: list[Rule]) -> None:
        self._by_word: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            for word in {*rule.minor.split(), *rule.major.split()}:
                self._by_word[word].append(rule)

    def changing(self, wording: str) -> Iterator[Rule]:
        """The rules that replace some of the wording, or write it."""
        for rule in self._near(wording):
            before, after = _spelled(rule, rule.minor), _spelled(rule, rule.major)
            if _holds(before, wording) != _holds(after, wording) or _holds(wording, before) or _holds(wording, after):
                yield rule

    def twins(self, one: str, other: str) -> Iterator[tuple[str, str]]:
        """Lines that differ only in the two wordings: alone, amid other words, and in each rule's surroundings."""
        frames = {(HEAD, END), ("", "")}
        for wording in (one, other):
            for rule in self._near(wording):
                left, right = rule.left_context or "", rule.right_context or ""
                for side in filter(None, (rule.minor, rule.major)):
                    before, found, after = f" {_spelled(rule, side)} ".partition(f" {wording} ")
                    if found:
                        frames.add((before, after))
                    elif _holds(wording, side):
                        frames.add((left, right))
        if one != other:
            yield from ((_line(left, one, right), _line(left, other, right)) for left, right in frames)

    def _near(self, wording: str) -> list[Rule]:
        return [rule for word in set(wording.split()) for rule in self._by_word.get(word, ())]


def _keeping_apart(rules: list[Rule], twins: list[tuple[str, str]]) -> list[Rule]:
    """While two twins have one key, the least supported of the rules that only one of them needs goes."""
    while twins:
        rewriter = Rewriter(RuleSet(rules), verbatim=True)
        keys = rewriter("\n".join(line for twin in twins for line in twin)).split("\n")
        dropped = set()
        for twin, key, other_key in zip(twins, keys[::2], keys[1::2], strict=True):
            if key == other_key:
                one, other = (
                    {(step.rule.support, step.rule.rule_id) for step in rewriter.explain(line).rewrites}
                    for line in twin
                )
                dropped.add(min(one ^ other or one)[1])
        if not dropped:
            break
        rules = [rule for rule in rules if rule.rule_id not in dropped]
    return rules


def _spelled(rule: Rule, side: str) -> str:
    return " ".join(filter(None, (rule.left_context, side, rule.right_context)))


def _holds(words: str, part: str) -> bool:
    return bool(part) and f" {part} " in f" {words} "


def _line(left: str, wording: str, right: str) -> str:
    words = [FILLER, *left.split(), *wording.split(), *right.split(), FILLER]
    return " ".join(words[2 if HEAD in words else 0 : -2 if END in words else None])
