"""Measure the effect of decisions by running the filter on the corpus with and without them.

A report measures thousands of decisions. Each measurement therefore uses only the sentences that a changed rule can
match, and only the rules that can match those sentences.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain, starmap
from typing import NamedTuple

from paranorm.filter.decisions.applying import apply_decisions
from paranorm.filter.decisions.file import Decision
from paranorm.filter.decisions.rule_book import RuleBook
from paranorm.filter.decisions.swapping import Swaps
from paranorm.filter.matching.patterns import context_text, spell
from paranorm.filter.matching.settling import Rewrite
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import Rule, RuleSet
from paranorm.text.agreement import changing_forms
from paranorm.text.boundaries import UNSPACED
from paranorm.text.case import fold

_WORD = re.compile(rf"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})[^\W_])+")
_UNSPACED_RUN = re.compile(f"{UNSPACED.pattern}{{2,}}")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_ACCELERATOR = re.compile(r"[&_~]")
_MAX_CHAIN_LENGTH = 3
# For more sentences than this, selecting the reachable rules takes longer than compiling all rules.
_MAX_SENTENCES_FOR_PRUNING = 3_000


class RuleDiff(NamedTuple):
    """A difference from the published rules. A modified rule is in both lists."""

    removed: Sequence[Rule] = ()
    added: Sequence[Rule] = ()


class Effect(NamedTuple):
    """`outputs` maps each sentence whose output differs from that of the published rules to its new output."""

    outputs: dict[str, str]
    blocked_rule_ids: list[str]
    reversed_rule_count: int = 0

    def to_json(self) -> dict[str, object]:
        """Return the fields that the page reads, without those that are zero or empty."""
        fields = {
            "sentenceCount": len(self.outputs),
            "blockedRuleIds": self.blocked_rule_ids,
            "reversedRuleCount": self.reversed_rule_count,
        }
        return {name: value for name, value in fields.items() if value}


def extract_words(text: str) -> set[str]:
    """Return the case-folded index terms of `text`: alphanumeric runs, and single characters of unspaced scripts."""
    text = fold(text).replace("’", "'").replace("n't", " n't")
    return set((_ASCII_WORD if text.isascii() else _WORD).findall(text))


def _extract_sentence_words(text: str) -> set[str]:
    """Like `extract_words`, but also with the words that an accelerator mark splits, as in Fi&le."""
    words = extract_words(text)
    return words | extract_words(_ACCELERATOR.sub("", text)) if _ACCELERATOR.search(text) else words


def _get_identity(rule: Rule) -> tuple[object, ...]:
    return rule[:5]


def _diff_rules(before: Sequence[Rule], after: Sequence[Rule]) -> RuleDiff:
    old, new = (
        {(*rule[:5], tuple(rule.avoid_left), tuple(rule.avoid_right)): rule for rule in rules}
        for rules in (before, after)
    )
    return RuleDiff([old[key] for key in old if key not in new], [new[key] for key in new if key not in old])


class EffectCalculator:
    """`published` is the result of applying the `recorded` decisions to `mined`."""

    def __init__(
        self, published: RuleSet, sentences: Sequence[str], mined: RuleSet, recorded: Sequence[Decision] = ()
    ) -> None:
        self.published, self.sentences, self._recorded = published, sentences, recorded
        self._book = RuleBook(mined.rules, mined.lang)
        self._swaps = Swaps(mined.variant_swaps)
        self._rules_by_id: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in self.published.rules:
            self._rules_by_id[rule.rule_id].append(rule)
        self._wordings_by_id = {
            rule.rule_id: (rule.minor, rule.major) for rule in chain(mined.rules, self.published.rules)
        }
        self._extract_words = cache(extract_words)
        self._find_rule_keys = cache(self._search_rule_keys)
        self._find_sentences = cache(self._search_sentences)
        self._get_pattern_words = cache(self._extract_pattern_words)
        # The filter adjusts these to the next word, as with a and an, so a match does not depend on them.
        self._agreeing_words = extract_words(" ".join(changing_forms(published.lang)))
        self._recorded_words = [extract_words(" ".join(self._list_wordings([each]))) for each in recorded]

        self.outputs: dict[str, str] = {}
        self._search_texts: dict[str, str] = {}
        self.rewrites: defaultdict[str, list[tuple[str, Rewrite]]] = defaultdict(list)
        self._sentences_by_word: defaultdict[str, list[str]] = defaultdict(list)
        self._rules_by_word: defaultdict[str, list[tuple[int, frozenset[str]]]] = defaultdict(list)
        self._get_sentence_set = cache(lambda word: frozenset(self._sentences_by_word.get(word, ())))
        if sentences:
            self._index_corpus()

    def measure(self, decisions: Sequence[Decision], replaced: Collection[Decision] = ()) -> Effect:
        """Return the effect of undoing the recorded decisions `replaced` and then recording `decisions`."""
        scope, recorded = self._select_scope([*decisions, *replaced])
        others = [decision for decision in recorded if decision not in replaced]
        apply = cache(lambda *sequence: apply_decisions(scope, sequence).rules)
        diff = _diff_rules(apply(*recorded), apply(*others, *decisions))
        # A rule counts as blocked by these decisions even if a recorded decision blocks it as well.
        without_blocks = [decision for decision in others if decision.action != "block"]
        removed, added = _diff_rules(apply(*without_blocks), apply(*without_blocks, *(decisions or replaced)))
        blocked_ids = {rule.rule_id for rule in removed} - {rule.rule_id for rule in added}
        reversals = {(rule.rule_id, rule.major, rule.minor) for rule in added}
        return Effect(self._run_filter(diff), sorted(blocked_ids), sum(rule[:3] in reversals for rule in removed))

    def measure_rule_block(self, rule_id: str) -> Effect:
        """Return the effect of `block RULE_ID`."""
        return Effect(self._run_filter(RuleDiff(self._rules_by_id.get(rule_id, ()))), [rule_id])

    def _index_corpus(self) -> None:
        """Index each sentence by its own words and by those that the published rules write into it."""
        normalizer = Normalizer(self.published)
        self.outputs = dict(zip(self.sentences, normalizer.normalize_all(self.sentences), strict=True))
        for sentence, output in self.outputs.items():
            texts = [sentence]
            if output != sentence:
                texts.append(output)
                for rewrite in normalizer.explain(sentence, whole=True).rewrites:
                    self.rewrites[rewrite.rule.rule_id].append((sentence, rewrite))
                    texts.append(rewrite.after)
            self._search_texts[sentence] = "\n".join(texts)
            for word in _extract_sentence_words(self._search_texts[sentence]):
                self._sentences_by_word[word].append(sentence)
        for index, rule in enumerate(self.published.rules):
            words = self._get_required_words(rule)
            self._rules_by_word[min(words, key=self._count_sentences, default="")].append((index, words))

    def _count_sentences(self, word: str) -> int:
        return len(self._sentences_by_word.get(word, ()))

    def _get_required_words(self, rule: Rule) -> frozenset[str]:
        return self._get_pattern_words(Rule("", *rule[1:5]))

    def _extract_pattern_words(self, rule: Rule) -> frozenset[str]:
        return frozenset(extract_words(spell(rule, rule.minor)) - self._agreeing_words)

    def _search_sentences(self, words: frozenset[str], pattern: str) -> Collection[str]:
        """Return the sentences that have all `words`, and each run of unspaced characters in `pattern`."""
        if not words:
            return self.sentences
        rarest, *others = map(self._get_sentence_set, sorted(words, key=self._count_sentences))
        sentences: Collection[str] = rarest.intersection(*others)
        for run in _UNSPACED_RUN.findall(pattern):
            sentences = [sentence for sentence in sentences if run in self._search_texts[sentence]]
        return sentences

    def _run_filter(self, diff: RuleDiff) -> dict[str, str]:
        """Return the outputs that `diff` changes, by sentence."""
        if not self.sentences:
            return {}
        # The contexts and the wording are searched separately, since an earlier rewrite may have written one of them.
        queries = {
            (self._get_required_words(rule), " ".join([*context_text(rule), rule.minor])) for rule in chain(*diff)
        }
        sentences = list(set[str]().union(*starmap(self._find_sentences, queries)))
        if not sentences:
            return {}
        removed = set(map(_get_identity, diff.removed))
        rules = [rule for rule in self._select_rules(sentences, diff.added) if _get_identity(rule) not in removed]
        outputs = Normalizer(RuleSet([*rules, *diff.added], self.published.lang)).normalize_all(sentences)
        pairs = zip(sentences, outputs, strict=True)
        return {sentence: output for sentence, output in pairs if output != self.outputs[sentence]}

    def _select_rules(self, sentences: Sequence[str], added: Sequence[Rule]) -> Sequence[Rule]:
        """Return the published rules that can match `sentences`, directly or after other rewrites."""
        rules = self.published.rules
        if len(sentences) > _MAX_SENTENCES_FOR_PRUNING:
            return rules
        vocabulary = {"", *_extract_sentence_words("\n".join(sentences))}
        writers, indexes = added, set[int]()
        while True:
            vocabulary.update(*(self._extract_words(rule.major) for rule in writers))
            candidates = chain.from_iterable(
                map(self._rules_by_word.__getitem__, vocabulary & self._rules_by_word.keys())
            )
            new_indexes = {index for index, words in candidates if words <= vocabulary} - indexes
            if not new_indexes:
                return [rules[index] for index in sorted(indexes)]
            indexes |= new_indexes
            writers = [rules[index] for index in new_indexes]

    def _list_wordings(self, decisions: Iterable[Decision]) -> set[str]:
        """Return the wordings that `decisions` name, directly, by a rule id or as inflected forms."""
        wordings: set[str] = set()
        for decision in decisions:
            wordings.update(self._wordings_by_id.get(decision.minor or "") or filter(None, decision[1:3]))
            if decision.action == "prefer" and decision.major:
                for swap in self._swaps.to(decision.major, decision.minor):
                    wordings.update((swap.minor, swap.major))
        return wordings

    def _search_rule_keys(self, wording: str) -> set[int]:
        """Return the keys of the mined rules that rewrite any part of `wording`."""
        return {touch.key for touch in self._book.touches(self._book.words(wording))}

    def _select_scope(self, decisions: Sequence[Decision]) -> tuple[RuleSet, list[Decision]]:
        """Return the mined rules and the recorded decisions with which `decisions` can interact."""
        wordings, keys = self._list_wordings(decisions), set[int]()
        for _ in range(_MAX_CHAIN_LENGTH):
            keys.update(*map(self._find_rule_keys, wordings))
            wordings.update(self._book.rules[key].major for key in keys)
        if any(decision.action == "prefer" for decision in decisions):
            # A preference also redirects the rules that write the previous standard.
            keys.update(*map(self._book.writing, wordings))
        rules = [self._book.rules[key] for key in sorted(keys)]
        words = set[str]().union(*map(self._extract_words, {*wordings, *(rule.minor for rule in rules)}))
        recorded = [
            decision
            for decision, decision_words in zip(self._recorded, self._recorded_words, strict=True)
            if decision in decisions or not words.isdisjoint(decision_words)
        ]
        swaps = {
            swap[:4]: swap
            for decision in (*recorded, *decisions)
            if decision.action == "prefer" and decision.major
            for swap in self._swaps.to(decision.major, decision.minor)
        }
        return RuleSet(rules, self.published.lang, variant_swaps=list(swaps.values())), recorded
