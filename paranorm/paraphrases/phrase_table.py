"""Build the phrase table of a language pair from its stored alignments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow
import pyarrow.parquet

from paranorm.errors import ParanormError
from paranorm.paraphrases.aligned_text import AlignedText
from paranorm.paraphrases.extraction import MAX_LENGTH, phrase_occurrences
from paranorm.paraphrases.language_pairs import LanguagePair, choose_loaded_pairs
from paranorm.paraphrases.workspace import drop_temporary, scratch_folder
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, scalar
from paranorm.store.definitions import folder_fingerprint
from paranorm.store.lifecycle import build_key, record_build
from paranorm.store.relations import Builder
from paranorm.store.stages import ALIGN, PHRASES

DEFAULT_LENGTH = 7
_BATCH_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class TableSummary:
    pair: LanguagePair
    extracted: int
    kept: int


def build_phrase_tables(
    connection: Connection,
    langs: Sequence[str] | None = None,
    *,
    aligners: Sequence[str] | None = None,
    max_length: int = DEFAULT_LENGTH,
    prune: bool = False,
    progress: Progress = silent,
) -> list[TableSummary]:
    """Replace the table of each aligned language pair, or that of `langs`. By default all its aligners are used."""
    if not 1 <= max_length <= MAX_LENGTH:
        raise ParanormError(f"phrases can have from 1 to {MAX_LENGTH} words")
    pairs = [pair.stored for pair in choose_loaded_pairs(connection, langs)]
    chosen = {pair: _choose_aligners(connection, pair, aligners) for pair in pairs}
    if not any(chosen.values()):
        raise ParanormError(f"there are no alignments for {', '.join(map(str, pairs))}: run paranorm align first")
    return [_build(connection, pair, names, max_length, prune, progress) for pair, names in chosen.items() if names]


def clear_table(connection: Connection, pair: LanguagePair) -> None:
    builder = Builder(connection, pair.stored._asdict())
    builder.build("phrase_table", "phrase_tables")
    builder.clear("phrase_pairs", "phrase_tables")


def _choose_aligners(connection: Connection, pair: LanguagePair, wanted: Sequence[str] | None) -> list[str]:
    Builder(connection, pair._asdict()).build("corpus_aligners")
    corpora = connection.execute("SELECT name, aligners FROM corpus_aligners ORDER BY corpus_id").fetchall()
    stored = {aligner for _, aligners in corpora for aligner in aligners}
    if not stored:
        return []
    if missing := set(wanted or ()) - stored:
        raise ParanormError(f"{pair} has no alignment named {min(missing)}, only {', '.join(sorted(stored))}")
    chosen = set(wanted or stored)
    for name, aligners in corpora:
        if not chosen.intersection(aligners):
            raise ParanormError(f"{name} was loaded after {pair} was aligned: run paranorm align again")
    return sorted(chosen)


def _build(
    connection: Connection, pair: LanguagePair, aligners: list[str], max_length: int, prune: bool, progress: Progress
) -> TableSummary:
    clear_table(connection, pair)
    settings = {"aligners": aligners, "batch_characters": _BATCH_CHARACTERS}
    builder = Builder(connection, pair._asdict() | settings, progress=progress)
    builder.build("aligned_sentences", "batch_word_pairs")
    for _, text in _batches(connection, f"counting the words of {pair}", progress):
        # Not registered: a transaction holds on to every table that was, until it ends.
        connection.from_arrow(text.word_pairs()).aggregate("source, target, count(*)").insert_into("batch_word_pairs")
    builder.build("word_link_probabilities")
    with scratch_folder(connection) as folder:
        _write_occurrences(connection, folder, max_length, f"extracting the phrases of {pair}", progress)
        connection.register("phrase_occurrences", connection.read_parquet(str(folder / "occurrences.parquet")))
        relation = "significant_phrase_pairs" if prune else "scored_phrase_pairs"
        builder.build(relation)
        progress(f"scoring the phrases of {pair}")
        kept = scalar(connection, f"INSERT INTO phrase_pairs BY NAME FROM {relation}")
        extracted = scalar(connection, "SELECT count(*) FROM pair_sentence_counts") if prune else kept
    connection.execute(
        "INSERT INTO phrase_tables SELECT ?, ?, ?, count(DISTINCT sentence_no), ?, ?, ? FROM aligned_sentences",
        [*pair, aligners, max_length, extracted, kept],
    )
    record_build(
        connection,
        PHRASES,
        pair,
        folder_fingerprint("phrases"),
        inputs=[build_key(ALIGN, [*pair, aligner]) for aligner in aligners],
        settings={"aligners": aligners, "max_length": max_length, "prune": prune},
    )
    drop_temporary(connection, "phrases")
    connection.unregister("phrase_occurrences")
    return TableSummary(pair, extracted, kept)


def _batches(connection: Connection, step: str, progress: Progress) -> Iterator[tuple[pyarrow.Table, AlignedText]]:
    numbers = connection.execute("SELECT DISTINCT batch_no FROM aligned_sentences ORDER BY ALL").fetchall()
    for done, (number,) in enumerate(numbers):
        progress(step, done, len(numbers))
        sentences = connection.sql("FROM aligned_sentences WHERE batch_no = ?", params=[number]).to_arrow_table()
        yield sentences, AlignedText(sentences)


def _write_occurrences(connection: Connection, folder: Path, max_length: int, step: str, progress: Progress) -> None:
    """A file holds them in a tenth of the room of a temporary table, and each pass reads only its own columns."""
    writer = None
    for sentences, text in _batches(connection, step, progress):
        word_pairs = connection.from_arrow(text.word_pairs())
        probabilities = word_pairs.join(connection.table("word_link_probabilities"), "source, target")
        found = phrase_occurrences(text, probabilities.to_arrow_table(), max_length)
        for name in ("sentence_no", "aligner_bit", "weight"):
            found = found.append_column(name, sentences[name].take(found["row"]))
        found = found.drop_columns("row")
        writer = writer or pyarrow.parquet.ParquetWriter(
            folder / "occurrences.parquet",
            found.schema,
            compression="lz4",
            use_dictionary=["aligner_bit", "weight"],
            write_statistics=False,
        )
        writer.write_table(found, row_group_size=2**17)
    if writer:
        writer.close()
    pyarrow.default_memory_pool().release_unused()
