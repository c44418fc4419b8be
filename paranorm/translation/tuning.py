"""Tune a system on held-out sentence pairs, and store its weights."""

from collections.abc import Sequence

import numpy as np

from paranorm.paraphrases.words import WordPreparer, store_words
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, scalar
from paranorm.store.lifecycle import record_build
from paranorm.store.relations import Builder
from paranorm.store.stages import TUNE
from paranorm.translation.decoder import Decoder, SearchSettings
from paranorm.translation.entries import table_for
from paranorm.translation.language_model import language_model
from paranorm.translation.ngrams import LanguageModel
from paranorm.translation.optimizer import optimize
from paranorm.translation.system import System, corpora_in_either
from paranorm.translation.texts import prepare_sentences

DEFAULT_ROUNDS = 6
# Narrower than for translating: the weights come out as good, and sooner.
TUNING_BEAM = 30


def count_loaded(connection: Connection, system: System, pairs: Sequence[tuple[str, str]]) -> int:
    """How many of the references the models were trained on, which makes them look easier than new text."""
    query = "SELECT count(*) FROM unnest(?) AS given(text) SEMI JOIN (FROM segments WHERE lang = ?) USING (text)"
    return int(scalar(connection, query, [[reference for _, reference in pairs], system.pair.target_lang]))


def tune(
    connection: Connection,
    system: System,
    pairs: Sequence[tuple[str, str]],
    *,
    lm: LanguageModel | None = None,
    distortion_limit: int = SearchSettings.distortion_limit,
    beam: int = TUNING_BEAM,
    seed: int = 1,
    rounds: int = DEFAULT_ROUNDS,
    progress: Progress = silent,
) -> list[float]:
    """Always starts from the untuned weights. Returns BLEU on the words of `pairs`, from untuned to tuned."""
    settings = SearchSettings(distortion_limit, beam)
    store_words(connection, system.pair.source_lang)
    sources, references = (
        prepare_sentences(WordPreparer(connection, lang), texts)
        for lang, texts in zip(system.pair, zip(*pairs, strict=True), strict=True)
    )
    untuned = np.array(list(system.untuned_weights.values()))
    lm = lm or language_model(connection, system.pair.target_lang)
    decoder = Decoder(table_for(connection, system, sources), lm, untuned, settings)
    words = list(zip(sources, references, strict=True))
    weights, scores = optimize(decoder, words, untuned, seed=seed, rounds=rounds, progress=progress)

    builder = Builder(connection, system.scope)
    builder.build("tunings", "translation_weights")
    builder.clear("tunings", "translation_weights")
    key = list(system.scope.values())
    connection.execute(
        "INSERT INTO tunings VALUES (?, ?, ?, ?, ?, ?, ?)", [*key, settings.distortion_limit, seed, len(pairs), scores]
    )
    connection.execute(
        "INSERT INTO translation_weights SELECT ?, ?, ?, unnest(?), unnest(?)",
        [*key, list(system.untuned_weights), weights.tolist()],
    )
    record_build(connection, TUNE, [*system.pair, system.name], corpora=corpora_in_either(connection, system.pair))
    return scores
