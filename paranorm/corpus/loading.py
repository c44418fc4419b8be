"""Load corpus files into the database."""

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from paranorm.corpus.catalog import next_corpus_id
from paranorm.corpus.folders import sources_in
from paranorm.corpus.grouping import find_corpora
from paranorm.corpus.inserting import Inserters, inserting
from paranorm.corpus.intake import Intake
from paranorm.corpus.locations import find_sources, is_folder
from paranorm.corpus.projects import get_set_name
from paranorm.corpus.reading import Options
from paranorm.corpus.sources import LeftOut, Source
from paranorm.corpus.summaries import Loaded, LoadSummary
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.lists import comma_list
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, writing
from paranorm.text.codes import declared_language, matching


def load(
    files: StrPath | Iterable[StrPath],
    *,
    langs: str | Sequence[str] | None = None,
    db: StrPath | None = None,
    columns: str | Sequence[str | int] | None = None,
    encoding: str | None = None,
    format: str | None = None,
    tokenized: bool | str | Collection[str] = False,
    tagged: bool | str | Collection[str] = False,
    check: bool = True,
    memory_limit: str | None = None,
    progress: Progress = silent,
) -> Loaded:
    """Load every file and folder, or none of them, and return a summary of each corpus.

    The options are those of the command. `tokenized` and `tagged` are True for every language, or name some.
    Lists may be strings with commas.
    """
    options = Options(
        langs=_codes(langs),
        columns=comma_list(columns),
        encoding=encoding,
        format=format,
        tokenized=tokenized if isinstance(tokenized, bool) else _codes(tokenized),
        tagged=tagged if isinstance(tagged, bool) else _codes(tagged),
        check=check,
        memory_limit=memory_limit,
    )
    left_out = LeftOut()
    with ExitStack() as cleanup:
        sources: list[Source] = []
        for file in [files] if isinstance(files, str | os.PathLike) else files:
            sources += (
                sources_in(Path(file), cleanup, left_out) if is_folder(file) else find_sources(file, cleanup, progress)
            )
        corpora = find_corpora(sources, options, left_out)
        connection = cleanup.enter_context(writing(db, create=True, memory_limit=memory_limit))
        intakes = [Intake(corpus, options) for corpus in corpora]
        first_id = next_corpus_id(connection)
        with inserting(connection, memory_limit) as inserter:
            taken = _take(intakes, first_id, inserter, left_out, progress)
        progress("saving")
        loaded = Loaded(_record(connection, intakes, taken), left_out)
        _check_outcome(loaded, options)
        if all(summary.already_loaded or not summary.rows for summary in loaded):
            connection.rollback()  # or the deleted rows would take up room in the file
            connection.begin()
    return loaded


def _codes(value: str | Iterable[str] | None) -> list[str]:
    codes = [declared_language(item) for item in comma_list(value)]
    if len(set(codes)) < len(codes):
        raise ParanormError(f"a language is named twice in {','.join(codes)}: tell variants apart, as in en-US,en-GB")
    return codes


def _take(
    intakes: Sequence[Intake], corpus_id: int, inserter: Inserters, left_out: LeftOut, progress: Progress
) -> list[Intake]:
    """Insert each corpus, and return those that were not left out."""
    taken = []
    step = f"loading {intakes[0].corpus.name if len(intakes) == 1 else f'{len(intakes):,} corpora'}"
    done, total = 0, sum(intake.corpus.size for intake in intakes)
    progress(step, done, total)
    for intake in intakes:
        with left_out.if_no_corpus(*intake.corpus.sources, name=intake.corpus.name):
            for position in intake.run(corpus_id, inserter):
                progress(step, done + position, total)
            taken.append(intake)
        done += intake.corpus.size
        corpus_id += bool(intake.rows)
    return taken


def _record(connection: Connection, intakes: Sequence[Intake], taken: Sequence[Intake]) -> list[LoadSummary]:
    """Enter the corpora in corpora. Take out again the segments of those that are there already, or left out."""
    known: dict[str, int] = dict(connection.execute("SELECT fingerprint, corpus_id FROM corpora").fetchall())
    now = datetime.now(UTC).replace(tzinfo=None)
    summaries, new = [], []
    for intake in taken:
        name, langs, fingerprint = intake.corpus.name, intake.stored_langs, intake.fingerprint
        already_loaded = fingerprint in known
        if intake.rows and not already_loaded:
            known[fingerprint] = intake.corpus_id
            new.append((intake.corpus_id, name, list(langs.values()), intake.rows, fingerprint, now))
            for lang, guess in intake.inserted_as.items():
                for table in Inserters._fields if guess != langs[lang] else ():
                    update = f"UPDATE {table} SET lang = ? WHERE corpus_id = ? AND lang = ?"
                    connection.execute(update, [langs[lang], intake.corpus_id, guess])
        summary = LoadSummary(
            name=name,
            corpus_id=known.get(fingerprint),
            langs=tuple(langs.values()),
            rows=intake.rows,
            skipped=dict(+intake.reading.skipped),
            already_loaded=already_loaded,
            notes=tuple(dict.fromkeys(intake.reading.notes)),
            folder=intake.corpus.sources[0].folder,
            locale_set=intake.corpus.project_name or get_set_name(intake.corpus.sources[0]),
        )
        summaries.append(summary)
    if new:
        connection.execute(f"INSERT INTO corpora SELECT {', '.join(['unnest(?)'] * 6)}", list(zip(*new, strict=True)))
    if unwanted := {intake.corpus_id for intake in intakes if intake.rows} - {row[0] for row in new}:
        for table in Inserters._fields:
            delete = f"DELETE FROM {table} WHERE corpus_id >= ? AND corpus_id IN (SELECT unnest(?))"
            connection.execute(delete, [min(unwanted), list(unwanted)])
    return summaries


def _check_outcome(summaries: Loaded, options: Options) -> None:
    if not any(summary.rows for summary in summaries):
        lines = ["there are no corpus files to load"] * (not summaries) + str(summaries).splitlines()
        raise ParanormError("; ".join(map(str.strip, lines)))
    loaded = {lang for summary in summaries for lang in summary.langs}
    for named in (options.tokenized, options.tagged):
        for lang in () if isinstance(named, bool) else named:
            if not matching(lang, loaded):
                raise ParanormError(f"{lang} is said to be tokenized or tagged, but is not among the languages loaded")
