"""Rules as sequences of words, to ask which of them can change a wording, and into what.

A segmenter cuts a fragment of Japanese or Chinese differently from a sentence, so there each character counts as a
word, and the segmenter is asked only once a wording and a rule have been laid side by side.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, count, pairwise, product, takewhile
from operator import eq
from typing import NamedTuple

from paranorm.filter.matching.patterns import context_text
from paranorm.filter.phrase_list import split_marks
from paranorm.filter.rules import Rule
from paranorm.text.boundaries import END, HEAD, is_clitic, join_words
from paranorm.text.case import fold, plain
from paranorm.text.languages import segmenter
from paranorm.text.tokenizer import tokenizer

Words = tuple[str, ...]

# Rules that grow their own output have no end of outcomes.
_MAX_OUTCOMES = 500
_MAX_WORDS = 50
_CHARACTER = re.compile(r"[A-Za-z0-9]+|\S")


class Touch(NamedTuple):
    """One way in which a rule can change part of a wording, laid out as the shortest text that holds both."""

    key: int
    words: Words
    wording: range
    minor: range
    changed: range
    pattern: range  # the minor wording with its contexts
    before: str = ""  # the wording's word before the pattern, if it has one
    after: str = ""


class _ByNeighbours:
    """The keys of the rules for one rewrite, by the nearest word of each context. No context is the empty word."""

    def __init__(self) -> None:
        self.keys: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))

    def at(self, left: Words, right: Words) -> set[int]:
        return self.keys["".join(left[-1:])]["".join(right[:1])]

    def between(self, text: Words, start: int, stop: int) -> Iterator[int]:
        """Those that may hold around text[start:stop]. Beyond the text, any word may stand."""
        lefts = self.keys.values() if start <= 0 else filter(None, map(self.keys.get, ("", text[start - 1])))
        for rights in lefts:
            for keys in rights.values() if stop >= len(text) else filter(None, map(rights.get, ("", text[stop]))):
                yield from keys


class RuleBook:
    """Rules that can be edited. They keep their order, and are found by the words that they replace."""

    def __init__(self, rules: Iterable[Rule], lang: str | None) -> None:
        self.rules: dict[int, Rule] = {}
        self._keys = count()
        self._by_minor: defaultdict[Words, dict[Words, _ByNeighbours]] = defaultdict(dict)
        self._by_major: defaultdict[str, set[int]] = defaultdict(set)
        # For each word that rules write, the words that they replace by it.
        self._sources: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # By each word and each two words of the minor wording, between marks of its edges.
        self._by_piece: defaultdict[Words, set[Words]] = defaultdict(set)
        self._beginnings: set[Words] = set()
        self._contexts: dict[int, tuple[Words, Words]] = {}
        self._tokenize = tokenizer(lang or "")
        self._segment = segmenter(lang or "")
        self.words = cache(self._folded_words)
        for rule in rules:
            self.add(rule)

    def add(self, rule: Rule) -> int:
        key = next(self._keys)
        minor = self.words(rule.minor)
        if minor not in self._by_minor:
            self._beginnings.update(accumulate(zip(minor)))
            for piece in {*zip(minor), *pairwise(("", *minor, ""))}:
                self._by_piece[piece].add(minor)
        self._contexts[key] = self._context_words(rule)
        self._index(key, rule)
        return key

    def replace(self, key: int, rule: Rule) -> None:
        """`rule` has the contexts and the minor wording of the one that it replaces."""
        self._unindex(key)
        self._index(key, rule)

    def remove(self, key: int) -> None:
        if key in self.rules:
            self._unindex(key)
            del self.rules[key]

    def replacing(self, minor: str) -> list[int]:
        rewrites = self._by_minor.get(self.words(minor), {}).values()
        return sorted(key for rules in rewrites for key in rules.between((), 0, 0))

    def writing(self, major: str) -> list[int]:
        return sorted(self._by_major.get(major, ()))

    def is_deletion(self, key: int) -> bool:
        """Return whether the rule's major wording is its minor wording with some words left out."""
        minor, major = (
            self._segment(wording) if self._segment else self.words(wording) for wording in self.rules[key][1:3]
        )
        remaining = iter(minor)
        return len(major) < len(minor) and all(word in remaining for word in major)

    def _index(self, key: int, rule: Rule) -> None:
        self.rules[key] = rule
        minor, major = self.words(rule.minor), self.words(rule.major)
        if major not in self._by_minor[minor]:
            self._by_minor[minor][major] = _ByNeighbours()
        self._by_minor[minor][major].at(*self._contexts[key]).add(key)
        self._by_major[rule.major].add(key)
        for word, source in product(major, minor):
            self._sources[word][source] += 1

    def _unindex(self, key: int) -> None:
        rule = self.rules[key]
        minor, major = self.words(rule.minor), self.words(rule.major)
        self._by_minor[minor][major].at(*self._contexts[key]).remove(key)
        self._by_major[rule.major].remove(key)
        for word, source in product(major, minor):
            self._sources[word][source] -= 1

    def split(self, text: str) -> list[str]:
        """Tokenize part of a sentence: 's and l' are words only beside another, so they get a stand-in."""
        text = plain(text)
        if text.startswith(HEAD) or text.endswith(END):
            head, text, end = split_marks(text)
            return list(filter(None, (head, *self.split(text), end)))
        if self._segment:
            return _CHARACTER.findall(text)
        before, after = "a" * is_clitic(text), "a" * text.endswith("'")
        words = self._tokenize(before + text + after).removeprefix(before).removesuffix(after)
        return words.split()

    def touches(self, wording: Words, *, whole: bool = False) -> list[Touch]:
        """With `whole`, rules that replace only part of the wording may be left out."""
        pieces: list[Words] = [*pairwise(wording)] or [wording]
        if whole:
            minors = min((self._by_piece.get(piece, set()) for piece in pieces), key=len)
        else:
            pieces += [(*wording[:1], ""), ("", *wording[-1:])]
            minors = {minor for piece in pieces for minor in self._by_piece.get(piece, ())}
            minors |= {(word,) for word in wording if (word,) in self._by_minor}
        overlaps = sorted(self._overlaps(wording, minors), key=lambda touch: (touch.key, touch.wording.start))
        placed = filter(None, map(self._with_neighbours, overlaps))
        return [touch for touch in placed if not _is_avoided(self.rules[touch.key], touch)]

    def _overlaps(self, wording: Words, minors: set[Words]) -> Iterator[Touch]:
        for minor in minors:
            # `start` is where the minor wording starts, counted from the start of the wording.
            for start in range(1 - len(minor), len(wording)):
                if (minor[0] if start >= 0 else minor[-start]) != wording[max(start, 0)]:
                    continue
                for major, rules in self._by_minor[minor].items() if _agree(wording, minor, start) else ():
                    changed = changed_part(minor, major)
                    if -changed.stop < start < len(wording) - changed.start:
                        for key in rules.between(wording, start, start + len(minor)):
                            yield from self._laid_out(key, minor, changed, wording, start)

    def _laid_out(self, key: int, minor: Words, changed: range, wording: Words, start: int) -> Iterator[Touch]:
        left, right = self._contexts[key]
        pattern, at = left + minor + right, len(left) - start
        if _agree(pattern, wording, at):
            lead = max(0, -at)
            core = lead + len(left)
            yield Touch(
                key,
                wording[:lead] + pattern + wording[len(pattern) - at :],
                range(lead + at, lead + at + len(wording)),
                range(core, core + len(minor)),
                range(core + changed.start, core + changed.stop),
                range(lead, lead + len(pattern)),
            )

    def _with_neighbours(self, touch: Touch) -> Touch | None:
        """None where the rule would cut one of the wording's words in two, or the wording one of the rule's."""
        words, wording, minor, pattern = touch.words, touch.wording, touch.minor, touch.pattern
        cuts = self._cuts(words)
        for one, other in ((minor, wording), (wording, minor)):
            if any(other.start < edge < other.stop and edge not in cuts for edge in (one.start, one.stop)):
                return None
        start = max((cut for cut in cuts if cut < pattern.start), default=0)
        stop = min((cut for cut in cuts if cut > pattern.stop), default=len(words))
        return touch._replace(before="".join(words[start : pattern.start]), after="".join(words[pattern.stop : stop]))

    def _cuts(self, words: Words) -> list[int]:
        """The places in `words` that are boundaries for the filter."""
        if not self._segment:
            return list(range(len(words) + 1))
        letters = ["" if word in (HEAD, END) else word for word in words]
        offsets = set(accumulate(map(len, self._segment(join_words(letters))), initial=0))
        return [at for at, offset in enumerate(accumulate(map(len, letters), initial=0)) if offset in offsets]

    def leads_to(self, touch: Touch, target: Words) -> bool:
        """Whether this rewrite turns the wording into `target`, alone or with any rules that may follow it."""
        start, stop = min(touch.wording.start, touch.minor.start), max(touch.wording.stop, touch.minor.stop)
        before, after = touch.words[:start], touch.words[stop:]
        major = self.words(self.rules[touch.key].major)
        outcomes = [touch.words[start : touch.minor.start] + major + touch.words[touch.minor.stop : stop]]
        # Where the rule replaces more than the wording, other words may stand on that side of the target.
        open_left, open_right = start < touch.wording.start, stop > touch.wording.stop
        seen = set(outcomes)
        # Searching back from the target, a word at a time, ends the search where few rules lead there.
        sources, unsearched = set(target), list(target)
        for outcome in outcomes:
            if len(outcomes) >= _MAX_OUTCOMES or target in seen:
                break
            if unsearched:
                found = {word for word, rules in self._sources[unsearched.pop()].items() if rules} - sources
                sources |= found
                unsearched += found
            elif sources.isdisjoint(outcome):
                continue
            for words in self._rewrites(before, outcome, after, seen) if len(outcome) <= _MAX_WORDS else ():
                seen.add(words)
                outcomes.append(words)
        return target in seen or (
            (open_left or open_right)
            and any(
                (open_left or not at) and (open_right or at + len(target) == len(outcome))
                for outcome in outcomes
                for at in _places(outcome, target)
            )
        )

    def _rewrites(self, before: Words, middle: Words, after: Words, seen: set[Words]) -> Iterator[Words]:
        """What else one rule can make of `middle`. The text beyond `before` and `after` may be anything."""
        text = before + middle + after
        for start in range(len(middle)):
            for stop in range(start + 1, len(middle) + 1):
                minor = middle[start:stop]
                if minor not in self._beginnings:
                    break
                at = len(before) + start
                for major, rules in self._by_minor.get(minor, {}).items():
                    if (outcome := middle[:start] + major + middle[stop:]) in seen:
                        continue
                    for key in rules.between(text, at, at + len(minor)):
                        left, right = self._contexts[key]
                        if not (left or right) or _agree(text, left + minor + right, at - len(left)):
                            yield outcome
                            break

    def _context_words(self, rule: Rule) -> tuple[Words, Words]:
        left, right = map(self.words, context_text(rule))
        head = (HEAD,) * rule.at_head
        end = (END,) * rule.at_end
        return head + left, right + end

    def _folded_words(self, text: str) -> Words:
        return tuple(map(fold, self.split(text)))


def _is_avoided(rule: Rule, touch: Touch) -> bool:
    sides = (touch.before, rule.avoid_left), (touch.after, rule.avoid_right)
    return any(word and word in fold("\n".join(avoided)).split("\n") for word, avoided in sides)


@lru_cache(maxsize=1 << 14)
def changed_part(minor: Words, major: Words) -> range:
    """Of "take a photo" => "take a picture", only the last word. A rule that only inserts changes all its words."""
    start = _shared_start(minor, major)
    stop = len(minor) - _shared_start(minor[start:][::-1], major[start:][::-1])
    return range(start, stop) or range(len(minor))


def _shared_start(words: Words, other: Words) -> int:
    return sum(takewhile(bool, map(eq, words, other, strict=False)))


def _agree(words: Words, other: Words, at: int) -> bool:
    """Whether the two are the same where they overlap, with `other` starting at words[at]."""
    return all(map(eq, words[at:], other, strict=False) if at >= 0 else map(eq, words, other[-at:], strict=False))


def _places(words: Words, part: Words) -> list[int]:
    return [at for at in range(len(words) - len(part) + 1) if words[at : at + len(part)] == part]
