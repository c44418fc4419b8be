"""Find, with an Aho-Corasick automaton, the places where a rule may hold."""

from collections.abc import Callable, Iterable
from typing import Any

from ahocorasick_rs import BytesAhoCorasick, Implementation

from paranorm.filter.matching.conditions import Condition
from paranorm.filter.matching.feeding import Feeding
from paranorm.filter.matching.patterns import Pattern
from paranorm.filter.matching.skeletons import LETTERS, LINE_EDGE, folded_bytes, has_sign, skeleton
from paranorm.filter.matching.spellings import Speller, Spelling
from paranorm.filter.rules import Rule

# The skeleton words before and after a hit that call for a closer look: they may be words to avoid, or make a key
# with the replacement.
Suspects = tuple[frozenset[bytes], frozenset[bytes]]
# A spelling as the matcher's loop takes it: its place among rivals; the lengths of the left context, the core and the
# right context; its conditions; and its suspects, or None if it always needs a closer look.
Plan = tuple[tuple[Any, ...], int, int, int, tuple[Condition, ...], Suspects | None, str, Pattern, Spelling]

_REMEMBERED_HITS = 100_000
# Knowing which rules feed others pays only on a long text: one that has shown one key in so many. Among very many
# keys, nearly every rule does.
_WARM_SHARE = 40
_MANY_KEYS = 20_000
# For more, the full table of a DFA takes longer to build than it saves.
_KEYS_OF_A_DFA = 5_000
# Where all keys start with one of three bytes, the library stops to search for those after every word, which is slow
# when one is the space. These keys of no rule keep it from that.
_DECOYS = [bytes([letter]) + LINE_EDGE * 4 for letter in LETTERS]
_LINE_EDGES = ("\n", "\t", "\r")
_WORD_EDGES = (*_LINE_EDGES, " ", ".", ",", "?", "!")


class Scanner(dict[str, list[tuple[int, Plan]]]):
    """An automaton over `prepare(text)`. For the text of a hit, it has each plan and the offset of its core.

    Most rules of a large set never match, so nothing but a rule's key is made until that is found.
    """

    def __init__(
        self, prepare: Callable[[str], bytes], rules: dict[bytes, list[Rule]], speller: Speller, *, has_all_keys: bool
    ) -> None:
        self.prepare = prepare
        self._rules = rules
        self._speller = speller
        may_foresee = has_all_keys and prepare is skeleton and len(rules) <= _MANY_KEYS
        self._feeding: Feeding | None = None
        self._keys_until_warm = len(rules) // _WARM_SHARE + 1 if may_foresee else 0
        self._patterns: dict[bytes, list[Pattern]] = {}
        keys = [*speller.sought(rules), *_DECOYS] if prepare is skeleton else rules
        is_small = prepare is skeleton and len(rules) <= _KEYS_OF_A_DFA
        kind = Implementation.DFA if is_small else Implementation.ContiguousNFA
        self.find = BytesAhoCorasick(keys, implementation=kind).find_matches_as_indexes

    def __missing__(self, hit: str) -> list[tuple[int, Plan]]:
        key = self.prepare(hit)
        if key not in self._patterns:
            self._patterns[key] = list(map(self._speller.pattern, self._rules.get(key, ())))
            if len(self._patterns) == self._keys_until_warm:
                self._feeding = Feeding(self._rules)
                self.clear()
        plans: list[tuple[int, Plan]] = []
        for pattern in self._patterns[key]:
            start = int(self._speller.padding(pattern.text, pattern.rule, self.prepare is skeleton)[0])
            stop = start + len(pattern.text)
            before, found, after = hit[:start], hit[start:stop], hit[stop:]
            for spelling in self._speller.spellings(pattern, before, found, after):
                lead, trail, new = pattern.lead, spelling.trail, spelling.replacement
                length = len(pattern.text) - lead - trail
                order = (lead + pattern.trail - len(pattern.text), *pattern.rank, len(plans))
                # A dropped wording may take the space after the match, which leaves the one before it.
                rewritten = found[:lead] + new + found[lead + length :] if trail >= 0 else found[:lead].rstrip(" ")
                suspects = self._suspects(spelling, before, found, rewritten, after)
                plan = order, lead, length, trail, spelling.conditions, suspects, new, pattern, spelling
                plans.append((start + lead, plan))
        if len(self) >= _REMEMBERED_HITS:
            self.clear()
        self[hit] = plans
        return plans

    def _suspects(self, spelling: Spelling, before: str, old: str, new: str, after: str) -> Suspects | None:
        is_simple = spelling.is_simple or spelling.is_mostly_simple
        if not (self._feeding and is_simple and before in _WORD_EDGES and after in _WORD_EDGES):
            return None
        if not new or has_sign(new) or self.find(self._speller.scanned(before + new + after), True):
            return None
        return (
            spelling.suspects_before.union(() if before in _LINE_EDGES else self._feeding.words_before(old, new)),
            spelling.suspects_after.union(() if after in _LINE_EDGES else self._feeding.words_after(old, new)),
        )


def build_scanners(rules: Iterable[Rule], speller: Speller) -> tuple[Scanner | None, Scanner | None]:
    """One scanner for the rules that are mostly ASCII, and one for the others."""
    latin: dict[bytes, list[Rule]] = {}
    other: dict[bytes, list[Rule]] = {}
    for rule in rules:
        text = speller.text(rule)
        key = skeleton(text)
        is_latin = not key.isspace() and (text.isascii() or not (speller.segment or 2 * key.count(b" ") > len(key)))
        before, after = speller.padding(text, rule, is_latin)
        if is_latin:
            latin.setdefault(b" " * before + key + b" " * after, []).append(rule)
        else:
            other.setdefault(folded_bytes(" " * before + text + " " * after), []).append(rule)
    return (
        Scanner(skeleton, latin, speller, has_all_keys=not other) if latin else None,
        Scanner(folded_bytes, other, speller, has_all_keys=not latin) if other else None,
    )
