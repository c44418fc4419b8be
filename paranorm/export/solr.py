"""Search-time synonyms for Solr, Elasticsearch and OpenSearch: a line expands a word to itself and its partners."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO, NamedTuple

from paranorm.export.analysis import Analysis
from paranorm.export.selection import Selection
from paranorm.filter.matching.patterns import spell
from paranorm.filter.phrase_list import escape
from paranorm.text.boundaries import APOSTROPHES, UNSPACED
from paranorm.text.case import plain

API_SET_LIMIT = 10_000
# An engine refuses a query of over 1,024 clauses.
MOST_PARTNERS = 20
_SEARCH_TIME = "Use these in the search analyzer only, after lower-casing and before stop words and stemming."
_MULTI_WORD = (
    "Phrases of several words make Lucene miss some documents. "
    "To lose no hit, join two queries by dis_max: one with these synonyms, and one without."
)
_UNSPACED = (
    "They need a tokenizer that finds words, such as kuromoji or smartcn: the standard one cuts at each character."
)


@dataclass
class Synonyms:
    lines: list[str] = field(default_factory=list)
    kept: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


class _Pair(NamedTuple):
    minor: str
    major: str
    is_mined: bool = True


def collect_synonyms(selection: Selection, *, exact: bool, multi_word: bool) -> Synonyms:
    """Rules that end at one standard all find each other. A pair of the synonyms table never chains with another."""
    synonyms = Synonyms(notes=[_SEARCH_TIME, *[_MULTI_WORD] * multi_word])
    are_rules = selection.name == "rules"
    pairs = _rule_pairs(selection, synonyms.left_out) if are_rules else _synonym_pairs(selection)
    mined = (phrase for pair in pairs if pair.is_mined for phrase in (pair.minor, pair.major))
    analysis = Analysis(selection.connection, str(selection.lang), mined, exact=exact)
    expander = _Expander(analysis, multi_word)
    kept = []
    for pair in pairs:
        if reason := expander.obstacle(pair):
            synonyms.left_out[reason] += 1
        else:
            kept.append(pair)
    synonyms.kept = len(kept)
    synonyms.lines = expander.lines(_by_standard(kept) if are_rules else [(pair.minor, pair.major) for pair in kept])
    if any(map(UNSPACED.search, synonyms.lines)):
        synonyms.notes.append(_UNSPACED)
    return synonyms


def write_solr(synonyms: Synonyms, stream: IO[bytes], credit: str | None) -> None:
    comments = [f"# {line}" for text in (credit or "", *synonyms.notes) for line in text.splitlines()]
    stream.write("".join(f"{line}\n" for line in comments + synonyms.lines).encode())


def write_elasticsearch(synonyms: Synonyms, stream: IO[bytes]) -> None:
    """The body of PUT _synonyms/NAME."""
    rules = ",\n".join(
        json.dumps({"id": f"paranorm-{number}", "synonyms": line}, ensure_ascii=False)
        for number, line in enumerate(synonyms.lines, 1)
    )
    stream.write(f'{{"synonyms_set": [\n{rules}\n]}}\n'.encode())
    if len(synonyms.lines) > API_SET_LIMIT:
        synonyms.notes.append(
            f"This set has {len(synonyms.lines):,} entries, and Elasticsearch 8 takes {API_SET_LIMIT:,}: "
            "select fewer with --min-confidence or --where, or give it a file from --format solr."
        )


class _Expander:
    """Only one word for one word loses no hit in Lucene, though each mapping keeps its phrase. Several words in a query
    become one clause that needs them all, and several in a partner are put out of place by a stop filter. A stop word's
    synonyms would make a clause where the query had none."""

    def __init__(self, analysis: Analysis, multi_word: bool) -> None:
        self._analysis, self._multi_word = analysis, multi_word

    def obstacle(self, pair: _Pair) -> str | None:
        phrases = pair.minor, pair.major
        if reason := self._analysis.obstacle(pair.minor) or self._analysis.obstacle(pair.major):
            return reason
        if self._analysis.words(pair.minor) == self._analysis.words(pair.major):
            return "two sides that are the same to the analyzer"
        if self._multi_word:
            return None
        if any(len(self._analysis.words(phrase)) > 1 for phrase in phrases):
            return "several words on a side, which would lose hits (see --multi-word)"
        return "a stop word, which would lose hits" if any(map(self._analysis.is_stop_word, phrases)) else None

    def lines(self, groups: Iterable[Iterable[str]]) -> list[str]:
        """Each group has its best phrases first."""
        words = self._analysis.words
        sources: dict[tuple[str, ...], str] = {}
        partners: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for group in groups:
            for phrase in group:
                for spelling in _spellings(phrase):
                    sources.setdefault(words(spelling), spelling)
                    partners[words(spelling)] += islice(group, MOST_PARTNERS + 1)
        lines = []
        for key, source in sorted(sources.items()):
            targets = {key: source}
            for spelling in chain.from_iterable(map(_spellings, partners[key])):
                targets.setdefault(words(spelling), spelling)
            lines.append(f"{escape(source)} => {', '.join(map(escape, islice(targets.values(), MOST_PARTNERS + 1)))}")
        return lines


def _rule_pairs(selection: Selection, left_out: Counter[str]) -> list[_Pair]:
    """A rule's contexts are part of its phrases."""
    pairs = []
    for rule in sorted(selection.rule_set().rules, key=lambda rule: (-rule.confidence, -rule.support)):
        if rule.at_head or rule.at_end:
            left_out["a sentence edge"] += 1
        else:
            pairs.append(_Pair(spell(rule, rule.minor), spell(rule, rule.major), rule.is_mined))
    return pairs


def _synonym_pairs(selection: Selection) -> list[_Pair]:
    rows = selection.rows.order("confidence DESC, phrase_a, phrase_b").select("phrase_a", "phrase_b")
    return [_Pair(*row) for row in rows.fetchall()]


def _by_standard(pairs: list[_Pair]) -> list[Iterable[str]]:
    """The phrases that end at each standard, by the best rule for each. A lesser rule joins only its own two sides."""
    best = {pair.minor: pair.major for pair in reversed(pairs)}
    groups: dict[str, dict[str, None]] = {}
    for minor in dict.fromkeys(pair.minor for pair in pairs):
        path = _path(minor, best)
        groups.setdefault(path[-1], {path[-1]: None}).update(dict.fromkeys(path))
    return [*((pair.minor, pair.major) for pair in pairs), *groups.values()]


def _path(phrase: str, successors: Mapping[str, str]) -> list[str]:
    path = [phrase]
    while len(path) <= MOST_PARTNERS and (following := successors.get(path[-1])) and following not in path:
        path.append(following)
    return path


def _spellings(phrase: str) -> Iterable[str]:
    """An analyzer tells don't from don’t."""
    return dict.fromkeys(plain(phrase).replace("'", apostrophe) for apostrophe in APOSTROPHES)
