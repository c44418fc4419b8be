"""Find the stored translations of the sentences that say the same as a text."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.normalizer import Normalizer
from paranorm.filter.rules import Rule, RuleSet
from paranorm.filter.sources import RuleSources, open_rules
from paranorm.memory.fitting import fit
from paranorm.memory.index import has_index, lookup_keys, make_temporary_index, store_index
from paranorm.store.database import Connection, has_relation, reading, writing
from paranorm.store.definitions import definition
from paranorm.store.rules import rule_languages, select_rule_set, staleness
from paranorm.text.languages import base_language, choose_covering, covers

Kind = Literal["exact", "form", "wording"]

_KINDS: tuple[Kind, ...] = ("exact", "form", "wording")
_UNDECODED = re.compile("[\0\ud800-\udfff]")


class Match(NamedTuple):
    """`translation` is that of `source`, fitted to the text that was looked up.

    `kind` says how the two differ: not at all, in form (case, punctuation, contractions, placeholders) or in wording,
    which `rules` joined. `uses` counts the loaded pairs of this source and translation.
    """

    translation: str
    source: str
    kind: Kind
    corpora: list[str]
    uses: int
    rules: list[Rule]


class StoredUnit(NamedTuple):
    """A row of translation_units."""

    key: str
    context: str | None
    plural: str | None
    text: str


class Memory:
    """Made by `open_memory`."""

    def __init__(self, connection: Connection, normalizer: Normalizer, lang: str, to: str) -> None:
        self.lang, self.to = lang, to
        self._connection, self._keyer = connection, normalizer.keyer
        self._rules_used = lru_cache(maxsize=1 << 12)(self._keyer.rules_used)
        codes = set().union(*_language_sets(connection))
        self._set("lang", lang)
        self._set("target_lang", to)
        self._set("source_langs", " ".join(code for code in codes if covers(lang, code)))
        self._set("target_langs", " ".join(code for code in codes if covers(to, code)))

    def match(self, text: str, limit: int | None = None) -> list[Match]:
        """Exact matches come first, then those in another form, then those of the fewest rules."""
        return self.match_all([text], limit)[0]

    def match_all(self, texts: Sequence[str], limit: int | None = None) -> list[list[Match]]:
        """The matches of many texts from one query, which is much quicker than one for each."""
        texts = [" ".join(_UNDECODED.sub("\ufffd", text).split()) for text in texts]
        keys = lookup_keys(self._keyer, texts)
        self._set("wanted_keys", json.dumps(list(set(keys))))
        stored = defaultdict(list)
        rows = self._connection.execute(definition("stored_translations").body).fetchall()
        # pt also finds pt-BR, but only for the sources that pt itself does not translate.
        own_sources = {source for _, source, *_, is_requested_locale in rows if is_requested_locale}
        for key, source, translation, corpora, uses, is_requested_locale in rows:
            if is_requested_locale or source not in own_sources:
                stored[key].append((source, translation, corpora, uses))
        found = {text: stored[key] for text, key in zip(texts, keys, strict=True) if key in stored}
        compared = list({*found, *(row[0] for rows in stored.values() for row in rows)})
        bare = dict(zip(compared, self._keyer.bare_words(compared), strict=True))
        matches = {text: self._ranked(text, rows, bare)[:limit] for text, rows in found.items()}
        return [matches.get(text, []) for text in texts]

    def find_units(self, sources: Sequence[str]) -> dict[str, list[StoredUnit]]:
        """Return the units of loaded locale files for each of these exact source texts, the best first."""
        units: dict[str, list[StoredUnit]] = {source: [] for source in sources}
        if has_relation(self._connection, "translation_units"):  # a database of an earlier format has none
            self._set("requested_sources", json.dumps([text for text in sources if not _UNDECODED.search(text)]))
            for source, *fields in self._connection.execute(definition("stored_units").body).fetchall():
                units[source].append(StoredUnit(*fields))
        return units

    def _ranked(self, text: str, rows: list[tuple[str, str, list[str], int]], bare: dict[str, str]) -> list[Match]:
        matches = []
        for source, translation, corpora, uses in rows:
            if " ".join(source.split()) == text:
                matches.append(Match(translation, source, "exact", corpora, uses, []))
            elif fitted := fit(translation, source, text):
                rules = self._joining_rules(bare[text], bare[source])
                matches.append(Match(fitted, source, "wording" if rules else "form", corpora, uses, rules))
        return sorted(matches, key=_rank)

    def _joining_rules(self, words: str, other_words: str) -> list[Rule]:
        if words == other_words:
            return []
        one, other = self._rules_used(words), self._rules_used(other_words)
        counts = Counter(rule[:5] for rule in one)
        counts.subtract(rule[:5] for rule in other)
        return list({rule[:5]: rule for rule in one + other if counts[rule[:5]]}.values()) or one

    def _set(self, name: str, value: str) -> None:
        self._connection.execute(f"SET VARIABLE {name} = ?", [value])


@contextmanager
def open_memory(
    to: str,
    *,
    db: StrPath | None = None,
    lang: str | None = None,
    rules: RuleSet | RuleSources | None = None,
    min_confidence: float = 0.0,
    decisions: StrPath | Sequence[StrPath] | None = None,
    note: Callable[[str], None] = lambda message: None,
) -> Iterator[Memory]:
    """Search the database's corpora for translations from `lang` into `to`, by its own key rules or by `rules`.

    The sentences are indexed when the corpora or the keys have changed. The database is open for reading in the block.
    """
    given = rules if isinstance(rules, RuleSet | None) else open_rules(rules, lang)
    with reading(db) as connection:
        lang, to = _choose_languages(connection, lang or (given.lang if given else None), to)
        rule_set = given._replace(lang=given.lang or lang) if given else _own_rules(connection, lang, note)
        normalizer = Normalizer(rule_set, min_confidence=min_confidence, decisions=decisions)
        if has_index(connection, lang, normalizer.keyer):
            yield Memory(connection, normalizer, lang, to)
            return
    note(f"Indexing the {lang} sentences, once for these corpora and rules")
    with suppress(ParanormError), writing(db) as connection:  # it may be read-only, or have other readers
        store_index(connection, lang, normalizer.keyer)
    with reading(db) as connection:
        if not has_index(connection, lang, normalizer.keyer):
            note("The database cannot be written to now, so the index lasts for this run only")
            make_temporary_index(connection, lang, normalizer.keyer)
        yield Memory(connection, normalizer, lang, to)


def _rank(match: Match) -> tuple[object, ...]:
    return _KINDS.index(match.kind), len(match.rules), -match.uses, match.source, match.translation


def _own_rules(connection: Connection, lang: str, note: Callable[[str], None]) -> RuleSet:
    mined = [code for code in rule_languages(connection) if code in (lang, base_language(lang))]
    if not mined:
        note(f"To match other wordings too, run paranorm mine --lang {lang}, or name a pack with --rules")
        return RuleSet([], lang)
    if warning := staleness(connection, mined[-1]):
        note(warning)
    return select_rule_set(connection, mined[-1])


def _choose_languages(connection: Connection, lang: str | None, to: str) -> tuple[str, str]:
    corpora = _language_sets(connection)
    to = choose_covering(to, set().union(*corpora), "parallel text loaded", "--to")
    paired = {code for codes in corpora if any(covers(to, code) for code in codes) for code in codes}
    paired = {code for code in paired if not covers(to, code)}
    mined = [code for code in rule_languages(connection) if any(covers(code, other) for other in paired)]
    wanted = lang or (mined[0] if len(mined) == 1 else None)
    return choose_covering(wanted, paired, f"text with a translation into {to}"), to


def _language_sets(connection: Connection) -> list[set[str]]:
    return [set(codes) for (codes,) in connection.execute("SELECT langs FROM corpora WHERE len(langs) > 1").fetchall()]
