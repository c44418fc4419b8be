"""Build a language's paraphrase collections: seeds by pivoting, and more by harvesting."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from paranorm.errors import ParanormError
from paranorm.paraphrases.extraction import MAX_LENGTH
from paranorm.paraphrases.language_pairs import tabled_pairs
from paranorm.paraphrases.tagging import store_word_tags
from paranorm.paraphrases.words import store_words
from paranorm.paraphrases.workspace import drop_temporary
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, scalar
from paranorm.store.definitions import folder_fingerprint
from paranorm.store.lifecycle import build_key, clear_results, corpus_fingerprints, record_build, refuse_stale
from paranorm.store.relations import Builder
from paranorm.store.stages import PARAPHRASES, PHRASES
from paranorm.text.languages import choose_language, standard_code


@dataclass(frozen=True)
class Thresholds:
    min_piv_prob: float = 0.01
    min_cos_sim: float = 0.1
    min_score: float = 0.6
    min_support: int = 2
    max_length: int = 4
    harvest: bool = True


DEFAULT_THRESHOLDS = Thresholds()


@dataclass(frozen=True)
class CollectionSummary:
    lang: str
    seed: int
    harvested: int
    out_of_table: int


def build_paraphrases(
    connection: Connection,
    lang: str | None = None,
    pivots: Sequence[str] | None = None,
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
    progress: Progress = silent,
) -> list[CollectionSummary]:
    """Replace the paraphrases of `lang`, or of every language that has a phrase table and text."""
    if not 1 <= thresholds.max_length <= MAX_LENGTH:
        raise ParanormError(f"paraphrases can have from 1 to {MAX_LENGTH} words")
    for pivot in pivots or [""]:
        refuse_stale(connection, PHRASES, lang and standard_code(lang), pivot and standard_code(pivot))
    chosen = _choose_languages(connection, lang, pivots)
    return [_build(connection, code, its_pivots, thresholds, progress) for code, its_pivots in chosen.items()]


def _choose_languages(connection: Connection, lang: str | None, pivots: Sequence[str] | None) -> dict[str, list[str]]:
    partners: dict[str, set[str]] = {}
    for source, target in tabled_pairs(connection):
        partners.setdefault(source, set()).add(target)
        partners.setdefault(target, set()).add(source)
    if lang:
        lang = choose_language(lang, partners, "phrase table")
        partners = {lang: partners[lang]}
    if pivots:
        known = set().union(*partners.values())
        wanted = {choose_language(pivot, known, "pivot phrase table", "--pivots") for pivot in pivots}
        partners = {code: wanted for code, others in partners.items() if wanted <= others}
        if not partners:
            raise ParanormError(f"no language has a phrase table with each of {', '.join(sorted(wanted))}")
    loaded = [code for code in sorted(partners) if corpus_fingerprints(connection, code)]
    if not loaded:
        raise ParanormError(
            f"CosSim and harvesting need text in {' or '.join(sorted(partners))}: load some with paranorm load"
        )
    return {code: sorted(partners[code]) for code in loaded}


def _build(
    connection: Connection, lang: str, pivots: list[str], thresholds: Thresholds, progress: Progress
) -> CollectionSummary:
    progress(f"reading the text of {lang}")
    store_words(connection, lang)
    clear_results(connection, PARAPHRASES, [lang])
    settings = {"lang": lang, "pivots": pivots, **asdict(thresholds)}
    builder = Builder(connection, settings, progress=progress)
    store_word_tags(builder, lang)
    builder.build("paraphrases", "paraphrase_steps", "uninflected_pairs")

    _compare(builder, "SELECT phrase_key, paraphrase_key FROM uninflected_pairs")
    builder.build("seed_candidate_rows", "seed_rows")
    connection.execute("INSERT INTO seed_candidates BY NAME FROM seed_candidate_rows")
    seeds = scalar(connection, "INSERT INTO paraphrases BY NAME FROM seed_rows")

    harvested = _harvest(builder)

    builder.build("paraphrase_step_rows")
    connection.execute("INSERT INTO paraphrase_steps BY NAME FROM paraphrase_step_rows")
    record_build(
        connection,
        PARAPHRASES,
        [lang],
        folder_fingerprint("paraphrases"),
        inputs=[build_key(PHRASES, sorted([lang, pivot])) for pivot in pivots],
        settings=asdict(thresholds),
    )
    drop_temporary(connection, "paraphrases")
    outside = scalar(connection, "SELECT count(*) FROM paraphrases WHERE lang = ? AND out_of_table", [lang])
    return CollectionSummary(lang, seeds, harvested, outside)


def _harvest(builder: Builder) -> int:
    builder.build("filled_pairs", "pattern_cores")
    _compare(builder, "SELECT phrase_key, paraphrase_key FROM filled_pairs")
    # The same definitions again, now for the harvested pairs.
    Builder(builder.connection, {}, keep=["compared_pairs", "monolingual_spans"]).build("context_cosines")
    builder.build("harvested_rows")
    return int(scalar(builder.connection, "INSERT INTO paraphrases BY NAME FROM harvested_rows"))


def _compare(builder: Builder, pairs: str) -> None:
    builder.build("compared_pairs")
    builder.connection.execute("DELETE FROM compared_pairs")
    builder.connection.execute(
        "INSERT INTO compared_pairs SELECT DISTINCT least(phrase_key, paraphrase_key), "
        f"greatest(phrase_key, paraphrase_key) FROM ({pairs})"
    )
