"""Mine one language's rules."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.lists import comma_list
from paranorm.mining.adaptive import (
    build_adaptive_rules,
    build_key_rules,
    build_variants,
    has_unused_phrase_table,
    prepare_adaptive_method,
)
from paranorm.mining.dp_matching import DIFFERENCES_TYPE, dp_match
from paranorm.mining.fingerprints import matching_fingerprint, tokenizer_fingerprint
from paranorm.mining.review_file import read_review
from paranorm.mining.settings import Method, Thresholds
from paranorm.mining.summary import MiningSummary, Step
from paranorm.mining.tagging import tag_marked
from paranorm.mining.word_classes import read_word_classes
from paranorm.paraphrases.workspace import bound_memory
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, records, writing
from paranorm.store.definitions import definition, digest
from paranorm.store.functions import register_function
from paranorm.store.lifecycle import (
    clear_results,
    corpus_fingerprints,
    is_current,
    notes_on,
    record_build,
    refuse_stale,
)
from paranorm.store.relations import Builder, drop_intermediate_relations, drop_retired, set_parameters
from paranorm.store.rules import publish_rules
from paranorm.store.stages import MATCHING, MINE, PARAPHRASES, stage_of
from paranorm.store.words import learn_case
from paranorm.terminology.terms import store_terms
from paranorm.text.boundaries import join_words
from paranorm.text.languages import choose_covering, covers, tagger

_DEFAULTS = Thresholds()
_PAPER_RESULTS = {"method_rules": "paper_rules", "method_steps": "paper_steps", "method_evidence": "paper_variations"}


def mine(
    lang: str | None = None,
    *,
    db: StrPath | None = None,
    pivots: Sequence[str] | None = None,
    method: str = Method.ADAPTIVE,
    phrases: bool | None = None,
    tag: bool = True,
    thresholds: Thresholds = _DEFAULTS,
    class_files: Sequence[StrPath] = (),
    review: StrPath | None = None,
    memory_limit: str | None = None,
    threads: int | None = None,
    keep_intermediate: bool = False,
    progress: Progress = silent,
) -> MiningSummary:
    """Replace the rules of `lang`, in one transaction. `pivots` defaults to every language that it is paired with.

    With `phrases`, whichever of align, phrases and paraphrases is missing or out of date runs first. False leaves the
    phrase tables out, and None uses what is there. `keep_intermediate` stores the temporary relations too.
    """
    if phrases and method == Method.PAPER:
        raise ParanormError("the paper method uses no phrase table: leave out --phrases")
    if review and method == Method.PAPER:
        raise ParanormError("the paper method takes no review: leave out --review")
    if method not in list(Method):
        raise ParanormError(f"the method is {' or '.join(Method)}, not {method!r}")
    with writing(db, memory_limit=memory_limit, threads=threads) as connection:
        if phrases:
            bound_memory(connection, memory_limit)
        lang, pivots = _choose_languages(connection, lang, pivots)
        read_word_classes(lang, class_files)  # a bad file fails before the work starts
        review_decisions = read_review(review, lang)
        own_files = [*class_files, *filter(None, [review])]
        settings = {
            "lang": lang,
            "method": str(method),
            "pivots": pivots,
            "tagged": tag,
            **asdict(thresholds),
            "corpora": corpus_fingerprints(connection, lang),
            "version": version("paranorm"),
            "tokenizer": tokenizer_fingerprint(lang),
            "class_files": digest(Path(file).read_bytes() for file in own_files) if own_files else None,
        }
        stages = _prepare_phrases(connection, lang, pivots, phrases, progress) if method == Method.ADAPTIVE else []
        _store_settings(connection, settings)
        drop_intermediate_relations(connection)
        drop_retired(connection)
        clear_results(connection, MINE, [lang])
        builder = Builder(connection, {"lang": lang}, progress=progress)
        if phrases is False:
            builder.hide(*PARAPHRASES.tables)
        _register_functions(builder, lang, tag)
        reuse = _match(builder, lang, settings)

        builder.build("ss_groups", "clusters")
        if method == Method.ADAPTIVE:
            progress("finding terms")
            store_terms(connection, lang)
            prepare_adaptive_method(connection, lang, class_files, review_decisions)
            phrase_pairs = build_adaptive_rules(builder)
            build_variants(builder)
            build_key_rules(builder, lang)
            connection.execute("RESET disabled_optimizers")
        else:
            phrase_pairs = 0
            for name, source in _PAPER_RESULTS.items():
                builder.bind_input(name, [source])
        builder.build("mined_rules", "rule_evidence", "mining_steps", "rule_stats", "pos_stats")
        if keep_intermediate:
            builder.store_intermediate_relations()
        publish_rules(connection, lang)
        record_build(connection, MINE, [lang])
        drop_retired(connection, _mined_views(connection))
        [funnel] = records(connection, "FROM mining_funnel WHERE lang = ?", [lang])
        steps = records(
            connection, "SELECT step, size, advice FROM mining_steps WHERE lang = ? ORDER BY step_no", [lang]
        )
        uses_phrases = method == Method.ADAPTIVE and phrases is not False
        lacks_paraphrases = uses_phrases and has_unused_phrase_table(connection, lang)
        notes = notes_on(connection, PARAPHRASES, lang) if uses_phrases else []
    return MiningSummary(
        **funnel,
        steps=[Step(**step) for step in steps],
        reused_matching=reuse,
        phrase_pairs=phrase_pairs,
        lacks_paraphrases=lacks_paraphrases,
        stages_run=stages,
        notes=notes,
    )


def _prepare_phrases(
    connection: Connection, lang: str, pivots: list[str], phrases: bool | None, progress: Progress
) -> list[str]:
    """Returns the names of the stages that had to run."""
    if phrases:
        from paranorm.paraphrases.for_mining import update_paraphrases

        return update_paraphrases(connection, lang, pivots, progress)
    try:
        if phrases is None:
            refuse_stale(connection, PARAPHRASES, lang)
    except ParanormError as error:
        raise ParanormError(f"{error}; or mine with --phrases, or --no-phrases") from None
    return []


def _match(builder: Builder, lang: str, settings: dict[str, Any]) -> bool:
    """Build the groups and their DP-matching. Returns whether those of the last run still held."""
    builder.build("sentences")
    made_by = matching_fingerprint(builder.connection, settings)
    if is_current(builder.connection, MATCHING, [lang], made_by):
        builder.keep(*MATCHING.tables)
        return True
    builder.build(*MATCHING.tables)
    record_build(builder.connection, MATCHING, [lang], made_by)
    return False


def _mined_views(connection: Connection) -> list[str]:
    views = connection.execute("SELECT name FROM built_relations WHERE kind = 'VIEW'").fetchall()
    return [name for (name,) in views if stage_of(definition(name)) is MINE]


def _choose_languages(connection: Connection, lang: str | None, pivots: Sequence[str] | None) -> tuple[str, list[str]]:
    corpora = [
        set(langs) for (langs,) in connection.execute("SELECT langs FROM corpora WHERE len(langs) > 1").fetchall()
    ]
    lang = choose_covering(lang, set().union(*corpora), "parallel text loaded")
    with_lang = (langs for langs in corpora if any(covers(lang, code) for code in langs))
    paired = {code for langs in with_lang for code in langs} - {lang}
    wanted = [choose_covering(pivot, paired, f"translation of {lang}", "--pivots") for pivot in comma_list(pivots)]
    if wanted:
        chosen = {code for code in paired for pivot in wanted if covers(pivot, code)}
    else:  # the language's own regions are pivots only where it has no other
        chosen = {code for code in paired if not covers(lang, code)} or paired
    return lang, sorted(chosen)


def _store_settings(connection: Connection, settings: dict[str, Any]) -> None:
    """Store the settings for the views, and set them as variables."""
    connection.execute("DELETE FROM mining_settings WHERE lang = ?", [settings["lang"]])
    set_parameters(connection, **settings)
    columns = ", ".join(f"getvariable('{name}') AS {name}" for name in settings)
    connection.execute(f"INSERT INTO mining_settings BY NAME SELECT {columns}, timezone('UTC', now()) AS mined_at")


def _register_functions(builder: Builder, lang: str, tag: bool) -> None:
    truecaser = learn_case(builder, lang)
    register = partial(register_function, builder.connection)
    text = ["VARCHAR"]
    register("truecase", lambda marked: truecaser.respell(" \n".join(marked)).split(" \n"), text, "VARCHAR")
    register("spell", lambda phrases: [join_words(phrase.split(" ")) for phrase in phrases], text, "VARCHAR")
    register(
        "dp_match",
        lambda a, b, c, d, limits: [
            dp_match(*texts, max_variants=limit) for *texts, limit in zip(a, b, c, d, limits, strict=True)
        ],
        [*text * 4, "INTEGER"],
        DIFFERENCES_TYPE,
    )
    register(
        "tag_words",
        lambda marked, words, tags: tag_marked(tagger(lang), marked, words, tags) if tag else [None] * len(marked),
        text * 3,
        "VARCHAR",
    )
