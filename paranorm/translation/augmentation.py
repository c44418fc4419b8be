"""Add to a phrase table the entries that paraphrases of either side lead to (Fujita and Carpuat, 2013)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.paraphrases.alignment import file_lines
from paranorm.paraphrases.language_pairs import LanguagePair
from paranorm.paraphrases.words import WordPreparer, store_words
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, has_relation, scalar
from paranorm.store.lifecycle import build_key, clear_results, find_build, record_build, refuse_stale
from paranorm.store.relations import Builder
from paranorm.store.stages import AUGMENT, PARAPHRASES, PHRASES, TUNE
from paranorm.translation.entries import TEXT_TABLES, fabricate, text_builder, text_paths
from paranorm.translation.system import System, choose_direction, corpora_in_either, stored_tuning
from paranorm.translation.texts import prepare_sentences

SIDES = ("source", "target")
COLLECTIONS = ("seed", "harvested", "out-of-table", *TEXT_TABLES)
SCORES = ("pivprob", "cossim")


@dataclass(frozen=True)
class AugmentSummary:
    pair: LanguagePair
    original: int
    """Entries of the phrase table; with a text, those for its phrases."""
    fabricated: dict[str, int]
    """New entries, by side."""
    weights_dropped: bool
    """Whether the system had been tuned with other settings."""


def augment(
    connection: Connection,
    source: str | None = None,
    target: str | None = None,
    *,
    sides: Collection[str] | None = None,
    collections: Collection[str] | None = None,
    score: str | None = None,
    text: StrPath | None = None,
    progress: Progress = silent,
) -> AugmentSummary:
    """Replace the direction's fabricated_pairs. With `text`, a file of raw source lines, make those for it alone."""
    pair = choose_direction(connection, source, target)
    sides = _chosen(sides or ["source"], SIDES, "side")
    collections = _chosen(collections or _default_collections(sides, score), COLLECTIONS, "collection")
    (score,) = _chosen([score or ("pivprob" if "seed" in collections else "cossim")], SCORES, "score")
    if score == "pivprob" and "seed" not in collections:
        raise ParanormError("only seeds have a PivProb: add the seed collection, or use --score cossim")
    paths = _paths(connection, pair, sides, collections)
    store_words(connection, pair.source_lang)
    if text:
        sentences = prepare_sentences(WordPreparer(connection, pair.source_lang), file_lines(text))
    else:
        sentences = _loaded_words(connection, pair.source_lang) if "spelling" in collections else []

    stored = Builder(connection, pair._asdict(), keep=["phrase_table"], progress=progress)
    stored.build("augmentations", "fabricated_pairs", "paraphrases")
    earlier = find_build(connection, AUGMENT, pair)
    clear_results(connection, AUGMENT, pair)
    for collection in collections:
        stored.build(*TEXT_TABLES.get(collection, ()))

    system, settings = System(pair, "augmented", ()), {"sides": sides, "collections": collections, "score": score}
    builder = text_builder(connection, system, sentences, progress=progress, restricted=bool(text), **settings)
    fabricate(builder, paths)
    connection.execute("INSERT INTO fabricated_pairs BY NAME FROM fabrications")
    connection.execute(
        "INSERT INTO augmentations VALUES (?, ?, ?, ?, ?, ?)",
        [*pair, *settings.values(), Path(text).name if text else None],
    )
    paraphrased = [lang for side, lang in zip(SIDES, pair, strict=True) if f"{side}_paths" in paths]
    record_build(
        connection,
        AUGMENT,
        pair,
        corpora=corpora_in_either(connection, pair),
        inputs=[build_key(PHRASES, pair.stored), *(build_key(PARAPHRASES, [lang]) for lang in paraphrased)],
        settings=settings,
    )

    is_changed = earlier is not None and earlier.settings != settings
    weights_dropped = is_changed and bool(stored_tuning(connection, system))
    if weights_dropped:
        clear_results(connection, TUNE, [*pair, system.name])
    builder.build("text_phrases")
    original = scalar(
        connection,
        "SELECT count(*) FROM original_pairs WHERE NOT ? OR source IN (SELECT phrase FROM text_phrases)",
        [bool(text)],
    )
    made = dict(connection.execute("SELECT side, count(*) FROM aggregated_paths GROUP BY side").fetchall())
    return AugmentSummary(pair, original, {side: made.get(side, 0) for side in sides}, weights_dropped)


def _default_collections(sides: Sequence[str], score: str | None) -> list[str]:
    """Seeds add nothing to the other two on held-out text, so they join only where an option calls for them."""
    return [*(TEXT_TABLES if "source" in sides else ()), *(["seed"] if score or "target" in sides else ())]


def _loaded_words(connection: Connection, lang: str) -> list[str]:
    query = "SELECT DISTINCT unnest(string_split(words, ' ')) FROM sentence_words WHERE lang = ?"
    return [word for (word,) in connection.execute(query, [lang]).fetchall()]


def _chosen(wanted: Collection[str], known: Sequence[str], what: str) -> list[str]:
    if unknown := set(wanted) - set(known):
        raise ParanormError(f"there is no {what} {min(unknown)}: choose from {', '.join(known)}")
    return [name for name in known if name in wanted]


def _paths(connection: Connection, pair: LanguagePair, sides: Sequence[str], collections: Sequence[str]) -> list[str]:
    """The views of paths that these settings call for."""
    paths = text_paths(collections)
    if paths and "source" not in sides:
        raise ParanormError(f"the collections {' and '.join(TEXT_TABLES)} paraphrase the source: add that side")
    if set(collections) <= TEXT_TABLES.keys():
        return paths
    for side, lang in zip(SIDES, pair, strict=True):
        if side not in sides:
            continue
        refuse_stale(connection, PARAPHRASES, lang)
        if not any(
            has_relation(connection, table) and scalar(connection, f"FROM {table} WHERE lang = ? LIMIT 1", [lang])
            for table in ("paraphrase_steps", "paraphrases")
        ):
            raise ParanormError(f"there are no paraphrases in {lang}: run paranorm paraphrases --lang {lang}")
        build = find_build(connection, PARAPHRASES, [lang])
        if build and not build.settings.get("harvest", True) and {"harvested", "out-of-table"} & set(collections):
            raise ParanormError(f"paranorm mine --phrases harvests no pairs: run {build.command}")
        paths.append(f"{side}_paths")
    return paths
