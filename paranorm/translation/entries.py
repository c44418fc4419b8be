"""A system's table, as far as a text needs it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pyarrow
import pyarrow.compute as pc

from paranorm.progress import Progress, silent
from paranorm.store.database import Connection
from paranorm.store.relations import Builder
from paranorm.translation.compiled import Floats
from paranorm.translation.decoder import MAX_PHRASE_WORDS, Table
from paranorm.translation.features import PARAPHRASE, REORDERING, TRANSLATION
from paranorm.translation.system import System

# The collections that are made for the text at hand: the tables that augment stores for each, and its paths.
TEXT_TABLES = {"spelling": ("spelling_patterns",), "edited": ("substitutions", "phrase_bags")}
TEXT_PATHS = {"spelling": ("variant_paths", "compound_paths"), "edited": ("edit_paths",)}
# How many translations of a phrase are used: of its original ones, and of those fabricated on each side.
TABLE_LIMIT = 20
# A word that was extracted no more often than this gets the translations of words spelled like it.
RARE_COUNT = 10
# An imported table can hold zeros.
_SMALLEST_SCORE = 1e-30
_STORED = ("phrase_table", "sentence_words", "paraphrases", "fabricated_pairs", *chain(*TEXT_TABLES.values()))


def text_builder(
    connection: Connection, system: System, sentences: Sequence[str], progress: Progress = silent, **variables: object
) -> Builder:
    """A builder of temporary relations alone, whose text_phrases are those of `sentences`, given as words."""
    connection.register("given_sentences", pyarrow.table({"words": pyarrow.array(sentences, pyarrow.string())}))
    limits = {"longest_phrase": _longest_phrase(connection, system), "table_limit": TABLE_LIMIT, "rare": RARE_COUNT}
    scope = system.scope | limits | {"aligners": list(system.aligners)} | variables
    return Builder(connection, scope, keep=_STORED, progress=progress)


def text_paths(collections: Sequence[str]) -> list[str]:
    return [paths for collection in collections for paths in TEXT_PATHS.get(collection, ())]


def fabricate(builder: Builder, paths: Sequence[str]) -> None:
    """Build fabrications from the named views of paths."""
    builder.bind_input("paths", paths)
    builder.build("fabrications")


def build_entries(builder: Builder, system: System, *, for_text: bool) -> None:
    """Build system_entries. `for_text` adds the entries that are made for the builder's text."""
    sources = ["added_in_store"] if system.is_augmented else []
    if for_text and (paths := text_paths(system.collections)):
        fabricate(builder, paths)
        sources = ["added_for_text"]
    builder.bind_input("added_pairs", sources)
    builder.build("system_entries")


def score_columns(system: System) -> list[str]:
    """SQL for the table's features, on system_entries."""
    flags = [f"aligned[{at}]" for at in range(1, len(system.aligners) + 1)]
    columns = [*TRANSLATION, *flags, *(PARAPHRASE if system.is_augmented else ())]
    return [f"greatest({column}, {_SMALLEST_SCORE})::FLOAT" for column in columns]


def table_for(connection: Connection, system: System, sentences: Sequence[str]) -> Table:
    """The options for `sentences`. A word with no original entry of its own may also stand for itself."""
    builder = text_builder(connection, system, sentences)
    build_entries(builder, system, for_text=True)
    builder.build("text_entries")
    columns = ["source", "target", "side", *REORDERING, *score_columns(system)]
    entries = connection.sql(f"SELECT {', '.join(columns)} FROM text_entries").to_arrow_table()
    words = connection.sql("SELECT phrase FROM text_phrases WHERE n = 1 ORDER BY ALL").to_arrow_table()["phrase"]
    unknown = words.filter(pc.invert(pc.is_in(words, entries["source"].filter(entries["side"].is_null()))))

    sources, targets = (
        pyarrow.chunked_array([*entries[name].chunks, *unknown.chunks], words.type) for name in columns[:2]
    )
    logarithms: Floats = np.zeros((len(sources), len(columns) - 3), np.float32)
    logarithms[: len(entries)] = np.log(np.column_stack([column.to_numpy() for column in entries.columns[3:]]))
    lengths = pc.count_substring(targets, " ").to_numpy() + 1
    penalties = np.column_stack([-lengths, np.ones(len(sources)), np.arange(len(sources)) >= len(entries)])
    return Table(
        sources.combine_chunks(),
        targets.combine_chunks(),
        features=np.hstack([penalties, logarithms[:, len(REORDERING) :]], dtype=np.float32),
        reordering=logarithms[:, : len(REORDERING)].copy(),
    )


def _longest_phrase(connection: Connection, system: System) -> int:
    query = "SELECT max_length FROM phrase_tables WHERE source_lang = ? AND target_lang = ?"
    ((longest,),) = connection.execute(query, list(system.pair.stored)).fetchall()
    return min(longest or MAX_PHRASE_WORDS, MAX_PHRASE_WORDS)
