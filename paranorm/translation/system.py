"""Which translation system a command means, and what the database holds of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from paranorm.errors import ParanormError
from paranorm.paraphrases.language_pairs import LanguagePair, tabled_pairs
from paranorm.store.database import Connection, has_relation, records
from paranorm.store.lifecycle import corpus_fingerprints, find_build, refuse_stale
from paranorm.store.stages import AUGMENT, PHRASES
from paranorm.text.languages import choose_language, standard_code
from paranorm.translation.compiled import Doubles
from paranorm.translation.decoder import SearchSettings
from paranorm.translation.features import PENALTIES, SEARCH, table_features

SYSTEMS = ("baseline", "augmented")


@dataclass(frozen=True)
class System:
    pair: LanguagePair
    name: str
    aligners: tuple[str, ...]
    """Those that have a flag among the features."""
    collections: tuple[str, ...] = ()
    restricted_to: str | None = None

    @property
    def is_augmented(self) -> bool:
        return self.name == "augmented"

    @property
    def scope(self) -> dict[str, object]:
        return {**self.pair._asdict(), "system": self.name}

    @property
    def table_features(self) -> dict[str, float]:
        return table_features(self.aligners, self.is_augmented)

    @property
    def untuned_weights(self) -> dict[str, float]:
        return SEARCH | PENALTIES | self.table_features


def choose_direction(connection: Connection, source: str | None, target: str | None) -> LanguagePair:
    refuse_stale(connection, PHRASES, source and standard_code(source), target and standard_code(target))
    stored = tabled_pairs(connection)
    pairs = stored + [LanguagePair(*reversed(pair)) for pair in stored]
    if source is None and target is not None:
        target = choose_language(target, {pair.target_lang for pair in pairs}, "phrase table", "--to")
        pairs = [pair for pair in pairs if pair.target_lang == target]
    source = choose_language(source, {pair.source_lang for pair in pairs}, "phrase table", "--from")
    targets = {pair.target_lang for pair in pairs if pair.source_lang == source}
    return LanguagePair(source, choose_language(target, targets, f"translation of {source} phrases", "--to"))


def choose_system(connection: Connection, source: str | None, target: str | None, name: str | None = None) -> System:
    """Without a `name`, the augmented system where there is one."""
    if name not in (*SYSTEMS, None):
        raise ParanormError(f"there is no system {name}: choose {' or '.join(SYSTEMS)}")
    pair = choose_direction(connection, source, target)
    aligners = tuple(_row(connection, "phrase_tables", pair.stored._asdict())["aligners"])
    augmentation = _row(connection, "augmentations", pair._asdict())
    if name != "baseline" and (build := find_build(connection, AUGMENT, pair)) and build.is_stale:
        refuse_stale(connection, AUGMENT, *pair)
    if name == "baseline" or not (name or augmentation):
        return System(pair, "baseline", aligners if len(aligners) > 1 else ())
    command = f"paranorm augment --from {pair.source_lang} --to {pair.target_lang}"
    if not augmentation:
        raise ParanormError(f"the table for {pair} is not augmented: run {command}")
    return System(pair, "augmented", aligners, tuple(augmentation["collections"]), augmentation["restricted_to"])


def corpora_in_either(connection: Connection, pair: LanguagePair) -> list[str]:
    return [fingerprint for lang in pair for fingerprint in corpus_fingerprints(connection, lang)]


def stored_tuning(connection: Connection, system: System) -> dict[str, Any]:
    """The system's row of tunings, or an empty one."""
    return _row(connection, "tunings", system.scope)


def search_settings(
    connection: Connection, system: System, distortion_limit: int | None = None, beam: int = SearchSettings.beam
) -> SearchSettings:
    """The distortion limit defaults to the one that the system was tuned with."""
    if distortion_limit is None:
        distortion_limit = stored_tuning(connection, system).get("distortion_limit", SearchSettings.distortion_limit)
    return SearchSettings(distortion_limit, beam)


def stored_weights(connection: Connection, system: System) -> Doubles:
    """The tuned weights, or else the untuned ones."""
    tuned = {row["feature"]: row["weight"] for row in _rows(connection, "translation_weights", system.scope)}
    return np.array([tuned.get(feature, weight) for feature, weight in system.untuned_weights.items()])


def _rows(connection: Connection, table: str, key: dict[str, Any]) -> list[dict[str, Any]]:
    condition = " AND ".join(f"{column} = ${column}" for column in key)
    return records(connection, f"FROM {table} WHERE {condition}", key) if has_relation(connection, table) else []


def _row(connection: Connection, table: str, key: dict[str, Any]) -> dict[str, Any]:
    return next(iter(_rows(connection, table, key)), {})
