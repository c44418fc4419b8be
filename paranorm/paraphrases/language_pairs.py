"""Pairs of languages: which one a command means, and the order in which it is stored."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from paranorm.errors import ParanormError
from paranorm.store.database import Connection, has_relation
from paranorm.store.lifecycle import corpus_fingerprints, refuse_stale
from paranorm.store.stages import PHRASES
from paranorm.text.languages import choose_covering, choose_language, standard_code


class LanguagePair(NamedTuple):
    source_lang: str
    target_lang: str

    def __str__(self) -> str:
        return "-".join(self)

    @property
    def stored(self) -> LanguagePair:
        return LanguagePair(*sorted(self))

    @property
    def is_reversed(self) -> bool:
        return self != self.stored


def loaded_pairs(connection: Connection) -> list[LanguagePair]:
    """Each pair of languages that a corpus has, in the order in which it was first loaded."""
    pairs: dict[LanguagePair, LanguagePair] = {}
    for (langs,) in connection.execute("SELECT langs FROM corpora ORDER BY corpus_id").fetchall():
        for pair in map(LanguagePair._make, combinations(langs, 2)):
            pairs.setdefault(pair.stored, pair)
    if not pairs:
        raise ParanormError("there is no parallel text: run paranorm load first")
    return list(pairs.values())


def tabled_pairs(connection: Connection) -> list[LanguagePair]:
    """Each pair of languages that has a phrase table."""
    query = "SELECT source_lang, target_lang FROM phrase_tables ORDER BY ALL"
    rows = connection.execute(query).fetchall() if has_relation(connection, "phrase_tables") else []
    if not rows:
        refuse_stale(connection, PHRASES)
        raise ParanormError("there is no phrase table: run paranorm align and paranorm phrases first")
    return list(map(LanguagePair._make, rows))


def choose_loaded_pairs(connection: Connection, langs: Sequence[str] | None) -> list[LanguagePair]:
    """All of them, or the one that `langs` names, in that order. en,de takes in en-US,de and en-GB,de."""
    available = loaded_pairs(connection)
    if not langs:
        return available
    check_two(langs)
    known = {lang for pair in available for lang in pair}
    pair = LanguagePair(*(choose_covering(lang, known, "parallel text", "--langs") for lang in langs))
    if not corpus_fingerprints(connection, *pair):
        raise ParanormError(f"there is no parallel text for {pair}, only for {', '.join(map(str, available))}")
    return [pair]


def choose_tabled_pair(connection: Connection, langs: Sequence[str] | None) -> LanguagePair:
    """The pair with a phrase table that `langs` names, in that order."""
    refuse_stale(connection, PHRASES, *map(standard_code, langs or ()))
    available = tabled_pairs(connection)
    if not langs:
        return only_pair(available)
    check_two(langs)
    known = {lang for pair in available for lang in pair}
    pair = LanguagePair(*(choose_language(lang, known, "phrase table", "--langs") for lang in langs))
    if pair.stored not in available:
        raise ParanormError(f"there is no phrase table for {pair}, only for {', '.join(map(str, available))}")
    return pair


def only_pair(pairs: Sequence[LanguagePair]) -> LanguagePair:
    if len(pairs) > 1:
        raise ParanormError(f"choose a language pair with --langs: {' or '.join(map(','.join, pairs))}")
    return pairs[0]


def check_two(langs: Sequence[str]) -> None:
    if len(langs) != 2 or langs[0] == langs[1]:
        raise ParanormError("--langs takes two different languages, the source first: --langs de,en")
