"""A key is a text's bare words, after the key rules."""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property

from paranorm.filter.keys.folding import FOLDING_VERSION, Folder
from paranorm.filter.matching.patterns import spell
from paranorm.filter.matching.rewriter import Rewriter
from paranorm.filter.rules import Rule, RuleSet
from paranorm.text.boundaries import END, HEAD
from paranorm.text.languages import base_language
from paranorm.text.profiles import profile

# On either side of a wording, this word of no language keeps the rules from taking it for a whole sentence.
FILLER = "qxq"


class Keyer:
    """Uses the rule set's key rules and, since a person has vouched for them, those of its rules that were added."""

    def __init__(self, rule_set: RuleSet) -> None:
        self._lang = rule_set.lang
        self.fold = Folder(rule_set.lang)
        self._rules = list(rule_set.key_rules)
        self.rewriter = Rewriter(RuleSet(self._rules), verbatim=True)
        if own := [rule for rule in rule_set.rules if not (rule.is_mined or rule.avoid_left or rule.avoid_right)]:
            self._rules = [*self._rules, *self._as_key_rules(own)]
            self.rewriter = Rewriter(RuleSet(self._rules), verbatim=True)

    def lines(self, text: str) -> str:
        """One key for each line."""
        bare = self.fold(text)
        keys = self.rewriter(bare)
        # A line of nothing but optional words keeps them.
        if "\n\n" in f"\n{keys}" + "\n" * (not bare.endswith("\n")):
            keys = "\n".join(key or words for key, words in zip(keys.split("\n"), bare.split("\n"), strict=True))
        return self.fold.finish(keys)

    def keys(self, texts: Sequence[str]) -> list[str]:
        return self.lines(_one_a_line(texts)).split("\n") if texts else []

    def bare_words(self, texts: Sequence[str]) -> list[str]:
        """Whole texts as the rules get them."""
        return self.fold(_one_a_line(texts)).split("\n") if texts else []

    def rules_used(self, bare_words: str) -> list[Rule]:
        return [rewrite.rule for rewrite in self.rewriter.explain(bare_words).rewrites]

    def standard_wordings(self, wordings: Sequence[str]) -> list[str]:
        """What bare words become in the middle of a sentence, whatever their neighbours."""
        lines = self.rewriter("\n".join(f"{FILLER} {words} {FILLER}".replace("  ", " ") for words in wordings))
        return [line[len(FILLER) : -len(FILLER)].strip() for line in lines.split("\n")] if wordings else []

    @cached_property
    def signature(self) -> str:
        from_rules = sorted(
            (
                rule.minor,
                rule.major,
                rule.left_context or "",
                rule.right_context or "",
                round(float(rule.confidence), 6),
            )
            for rule in self._rules
        )
        folding = (self.fold.contractions, self.fold.case_sensitive_words)
        facts = (unicodedata.unidata_version, folding, self._dictionary(), from_rules)
        digest = hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
        return f"{base_language(self._lang or 'und')}-{FOLDING_VERSION}-{digest}"

    def _dictionary(self) -> str | None:
        if package := profile(self._lang).settings.get("dictionary"):
            from importlib.metadata import version

            return version(package)
        return None

    def _as_key_rules(self, own: list[Rule]) -> Iterator[Rule]:
        """Wordings that the rules join become the shortest of them, so that these rules undo no others."""
        folded = [
            (self.fold if rule.at_head else self.fold.fold_phrase)(spell(rule, wording).replace("\n", " "))
            for rule in own
            for wording in (rule.minor, rule.major)
        ]
        wordings = self.standard_wordings(folded)
        families: dict[tuple[bool, bool, str], dict[str, Rule]] = {}
        for rule, minor, major in zip(own, wordings[::2], wordings[1::2], strict=True):
            if minor and major:
                edges = rule.at_head, rule.at_end
                sides = (families.setdefault((*edges, words), {words: rule}) for words in (minor, major))
                smaller, larger = sorted(sides, key=len)
                if smaller is not larger:
                    larger.update(smaller)
                    families.update({(*edges, words): larger for words in smaller})
        for family in {id(family): family for family in families.values()}.values():
            standard = min(family, key=lambda words: (words.count(" "), len(words), words))
            for words, rule in family.items():
                if words != standard:
                    yield Rule(rule.rule_id, words, standard, HEAD * rule.at_head or None, END * rule.at_end or None)


def _one_a_line(texts: Sequence[str]) -> str:
    joined = "\n".join(texts)
    return joined if joined.count("\n") < len(texts) else "\n".join(text.replace("\n", " ") for text in texts)
