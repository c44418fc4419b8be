"""Estimate, store and fetch a language's n-gram model."""

from pathlib import Path

import numpy as np
import pyarrow

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.paraphrases.words import WordPreparer, store_words
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, has_relation, records, scalar
from paranorm.store.functions import register_function
from paranorm.store.lifecycle import corpus_fingerprints, record_build
from paranorm.store.relations import Builder
from paranorm.store.stages import LANGUAGE_MODEL
from paranorm.translation.arpa import read_arpa
from paranorm.translation.ngrams import LanguageModel

DEFAULT_ORDER = 5
# sql/translation/lm_counts.sql packs an n-gram into 128 bits.
MAX_ORDER, MAX_VOCABULARY = 6, 2**21 - 1
_COLUMNS = ("context_id", "word_id", "log10_prob", "log10_backoff")
_WORKING_TABLES = ("lm_new_sentences", "lm_vocabulary", "lm_counts", "lm_discounts", "lm_nodes")


def language_model(connection: Connection, lang: str, arpa: StrPath | None = None) -> LanguageModel:
    """The given file's model, or else the stored one, or else one that is estimated for this run alone."""
    if arpa:
        return read_arpa(arpa)
    order, is_current = _stored(connection, lang)
    if not is_current:
        return estimate(connection, lang, order)
    return _fetch(connection.sql("FROM ngrams WHERE lang = ?", params=[lang]).to_arrow_table())


def store_language_model(
    connection: Connection,
    lang: str,
    *,
    arpa: StrPath | None = None,
    order: int | None = None,
    progress: Progress = silent,
) -> None:
    """Store the file's model, or one of `order`. With neither, bring the stored model up to date."""
    if arpa and order:
        raise ParanormError("an ARPA file has its own order: give --lm or --lm-order, not both")
    stored_order, is_current = _stored(connection, lang)
    if is_current and not (arpa or order):
        return
    store_words(connection, lang)
    model = read_arpa(arpa) if arpa else estimate(connection, lang, order or stored_order, progress)
    builder = Builder(connection, {"lang": lang})
    builder.build("ngrams", "language_models")
    builder.clear("ngrams", "language_models")
    count = len(model.word_id)
    words = pyarrow.chunked_array([model.words, pyarrow.nulls(count - len(model.words), model.words.type)])
    columns = {name: getattr(model, name) for name in _COLUMNS}
    connection.register("model", pyarrow.table({"ngram_id": np.arange(1, count + 1), "word": words, **columns}))
    connection.execute("INSERT INTO ngrams BY NAME SELECT ? AS lang, * FROM model", [lang])
    connection.unregister("model")
    origin = [Path(arpa).name, None] if arpa else [None, corpus_fingerprints(connection, lang)]
    connection.execute(
        "INSERT INTO language_models VALUES (?, ?, ?, ?)",
        [lang, len(model.sizes) if arpa else order or stored_order, *origin],
    )
    record_build(connection, LANGUAGE_MODEL, [lang], corpora=[] if arpa else None)


def estimate(connection: Connection, lang: str, order: int, progress: Progress = silent) -> LanguageModel:
    """Interpolated modified Kneser-Ney, from all loaded text of the language. Writes nothing."""
    if not 2 <= order <= MAX_ORDER:
        raise ParanormError(f"the language model's order must be 2 to {MAX_ORDER}; for others, give --lm an ARPA file")
    if not has_text(connection, lang):
        raise ParanormError(f"there is no text in {lang} for a language model: load some, or give --lm an ARPA file")
    register_function(connection, "lm_words", WordPreparer(connection, lang).segments, ["VARCHAR"] * 2, "VARCHAR")
    builder = Builder(connection, {"lang": lang, "lm_order": order}, keep=["sentence_words"], progress=progress)
    builder.build("lm_vocabulary")
    if scalar(connection, "SELECT count(*) FROM lm_vocabulary") > MAX_VOCABULARY:
        raise ParanormError(f"the text in {lang} has over {MAX_VOCABULARY:,} different words: give --lm an ARPA file")
    builder.build("kneser_ney")
    model = _fetch(connection.table("kneser_ney").to_arrow_table())
    connection.execute("".join(f"DROP TABLE {name};" for name in _WORKING_TABLES))
    return model


def has_text(connection: Connection, lang: str) -> bool:
    return bool(corpus_fingerprints(connection, lang))


def _fetch(ngrams: pyarrow.Table) -> LanguageModel:
    # The ids are a permutation, which is quicker to undo than to sort by.
    rows = np.empty(len(ngrams), np.int32)
    rows[ngrams["ngram_id"].to_numpy() - 1] = np.arange(len(ngrams), dtype=np.int32)
    words = ngrams["word"].take(rows[: len(ngrams) - ngrams["word"].null_count]).combine_chunks()
    return LanguageModel(words, *(ngrams[name].to_numpy()[rows] for name in _COLUMNS))


def _stored(connection: Connection, lang: str) -> tuple[int, bool]:
    """The order to estimate with, and whether the stored model will do."""
    if has_relation(connection, "language_models"):
        for stored in records(connection, "FROM language_models WHERE lang = ?", [lang]):
            return stored["lm_order"], bool(stored["arpa_file"]) or stored["corpora"] == corpus_fingerprints(
                connection, lang
            )
    return DEFAULT_ORDER, False
