"""Word-align the loaded text with eflomal, or take the links from another aligner."""

import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow
import pyarrow.compute as pc

from paranorm.corpus.lines import DAMAGE, line_arrays
from paranorm.corpus.locations import find_sources
from paranorm.corpus.sources import naming
from paranorm.counts import counted
from paranorm.errors import MissingExtraError, ParanormError
from paranorm.files import StrPath
from paranorm.output import write_output
from paranorm.paraphrases.language_pairs import LanguagePair, choose_loaded_pairs, only_pair
from paranorm.paraphrases.links import Link, format_links, grow_diag_final_and, parse_links
from paranorm.paraphrases.words import store_words, tokenizer_has_changed
from paranorm.paraphrases.workspace import database_file
from paranorm.progress import Progress, silent
from paranorm.store.database import Connection, scalar
from paranorm.store.lifecycle import clear_results, record_build, select_builds, withdraw
from paranorm.store.relations import Builder
from paranorm.store.stages import ALIGN, WORDS

MODELS = {"ibm1": 1, "hmm": 2, "fertility": 3}
DEFAULT_MODEL = "fertility"
MAX_WORDS = 1023  # eflomal's own limit
_ROWS_AT_ONCE = 50_000
_PLACE = "struct_pack(corpus_id, row_no)"
_EACH_PAIR = f"SELECT source, target, [{_PLACE}] AS places FROM sentence_word_pairs ORDER BY corpus_id, row_no"
_DISTINCT_PAIRS = f"SELECT source, target, list({_PLACE}) AS places FROM sentence_word_pairs GROUP BY ALL"


@dataclass(frozen=True)
class AlignSummary:
    pair: LanguagePair
    aligner: str | None
    """None where the pair was aligned already."""
    sentence_pairs: int


def align(
    connection: Connection,
    langs: Sequence[str] | None = None,
    *,
    models: Sequence[str] | None = None,
    samplers: int = 3,
    max_words: int = MAX_WORDS,
    again: bool = False,
    progress: Progress = silent,
) -> list[AlignSummary]:
    """Align each loaded language pair, or that of `langs`. Without `models`, any stored alignment will do.

    Sentences of more than `max_words` get no links.
    """
    if unknown := set(models or ()) - MODELS.keys():
        raise ParanormError(f"eflomal has no model {min(unknown)}: choose from {', '.join(MODELS)}")
    summaries = []
    pairs = choose_loaded_pairs(connection, langs)
    for lang in {lang for pair in pairs for lang in pair}:
        _follow_tokenizer(connection, lang)
    for pair in pairs:
        wanted = [
            model
            for model in dict.fromkeys(models or [DEFAULT_MODEL])
            if again or not _is_aligned(connection, pair.stored, model if models else None)
        ]
        if not wanted:
            summaries.append(AlignSummary(pair, None, 0))
        for model in wanted:
            progress(f"aligning the words of {pair}")
            count = _run_eflomal(connection, pair.stored, model, samplers, max_words)
            summaries.append(AlignSummary(pair, model, count))
    return summaries


def import_alignment(
    connection: Connection,
    file: StrPath,
    reverse: StrPath | None = None,
    *,
    langs: Sequence[str] | None = None,
    name: str = "imported",
) -> AlignSummary:
    """Store a Pharaoh file with a line for each sentence pair; with `reverse`, symmetrize the two first."""
    pair = only_pair(choose_loaded_pairs(connection, langs))
    sentences = _sentence_pairs(connection, pair)
    _store(connection, pair, name, sentences, [file] if reverse is None else [file, reverse])
    return AlignSummary(pair, name, len(sentences))


def export_words(connection: Connection, output: StrPath, *, langs: Sequence[str] | None = None) -> int:
    """Write `source ||| target` lines, the input of fast_align and others, in the order that imports expect."""
    sentences = _sentence_pairs(connection, only_pair(choose_loaded_pairs(connection, langs)))
    with (
        write_output(output, inputs=[database_file(connection)]) as path,
        path.open("w", encoding="utf-8", newline="\n") as stream,
    ):
        for source, target in zip(_texts(sentences["source"]), _texts(sentences["target"]), strict=True):
            stream.write(f"{source.replace('|', '&#124;')} ||| {target.replace('|', '&#124;')}\n")
    return len(sentences)


def file_blocks(file: StrPath) -> Iterator[pyarrow.StringArray]:
    """The lines of a file, perhaps compressed, many at a time."""
    with ExitStack() as cleanup:
        for source in find_sources(file, cleanup, silent):
            with naming(source.name):
                for lines in line_arrays(source, "utf-8"):
                    if pc.any(pc.match_substring(lines, DAMAGE)).as_py():
                        raise ParanormError("it is not UTF-8 text")
                    yield lines


def file_lines(file: StrPath) -> Iterator[str]:
    for lines in file_blocks(file):
        yield from lines.to_pylist()


def _follow_tokenizer(connection: Connection, lang: str) -> None:
    """Words that would now be split otherwise go, and their links with them; unless some of those were imported."""
    builds = [build for build in select_builds(connection) if build.stage is ALIGN and lang in build.langs]
    if all(build.scope[-1] in MODELS for build in builds) and tokenizer_has_changed(connection, lang):
        withdraw(connection, builds)
        clear_results(connection, WORDS, [lang])


def _is_aligned(connection: Connection, pair: LanguagePair, aligner: str | None) -> bool:
    Builder(connection, pair._asdict()).build("corpus_aligners")
    return not scalar(
        connection,
        "SELECT count(*) FROM corpus_aligners WHERE len(aligners) = 0 OR NOT list_contains(aligners, ?::VARCHAR)",
        [aligner],
    )


def _sentence_pairs(connection: Connection, pair: LanguagePair, query: str = _EACH_PAIR) -> pyarrow.Table:
    for lang in pair:
        store_words(connection, lang)
    Builder(connection, pair._asdict()).build("alignments", "sentence_word_pairs")
    return connection.sql(query).to_arrow_table()


def _texts(column: pyarrow.ChunkedArray) -> Iterator[str]:
    for start in range(0, len(column), _ROWS_AT_ONCE):
        yield from column.slice(start, _ROWS_AT_ONCE).to_pylist()


def _run_eflomal(connection: Connection, pair: LanguagePair, model: str, samplers: int, max_words: int) -> int:
    try:
        import eflomal
    except ImportError as error:
        raise MissingExtraError("align", "Word alignment") from error
    sentences = _sentence_pairs(connection, pair, _DISTINCT_PAIRS)
    if not len(sentences):
        raise ParanormError(f"no loaded row has both {pair.source_lang} and {pair.target_lang}")
    sides = ((_for_eflomal(line, max_words) for line in _texts(sentences[side])) for side in ("source", "target"))
    with TemporaryDirectory() as folder:
        files = [Path(folder, "forward"), Path(folder, "reverse")]
        try:
            eflomal.Aligner(model=MODELS[model], n_samplers=samplers).align(*sides, *map(str, files))
        except subprocess.CalledProcessError as error:
            raise ParanormError(f"eflomal failed on {pair} with status {error.returncode}") from None
        _store(connection, pair, model, sentences, files)
    return int(pc.sum(pc.list_value_length(sentences["places"])).as_py())


def _for_eflomal(line: str, max_words: int) -> str:
    if line.count(" ") >= max_words:
        return ""
    # eflomal would also split at the rarer spaces that given words may hold, and so shift the positions.
    return line if line.isprintable() else "".join(c if c.isprintable() else "_" for c in line)


def _store(
    connection: Connection, pair: LanguagePair, aligner: str, sentences: pyarrow.Table, files: Sequence[StrPath]
) -> None:
    connection.execute(
        "DELETE FROM alignments WHERE source_lang = ? AND target_lang = ? AND aligner = ?", [*pair.stored, aligner]
    )
    directions = zip(*(_checked_links(file, pair, sentences) for file in files), strict=True)
    links: Iterator[Iterable[Link]] = (grow_diag_final_and(both[0], both[-1]) for both in directions)
    if pair.is_reversed:
        links = ([(j, i) for i, j in row] for row in links)
    lines = map(format_links, links)
    done = 0
    while batch := list(islice(lines, _ROWS_AT_ONCE)):
        rows = sentences.select(["places"]).slice(done, len(batch)).append_column("links", pyarrow.array(batch))
        connection.register("new_links", rows)
        connection.execute(
            "INSERT INTO alignments SELECT ?, ?, ?, unnest(places, recursive := true), links FROM new_links",
            [*pair.stored, aligner],
        )
        connection.unregister("new_links")
        done += len(batch)
    # Links of other models that went with the old words are no longer missed.
    connection.execute("DELETE FROM builds WHERE stage = 'align' AND is_stale AND scope[:2] = ?", [list(pair.stored)])
    # Imported links cannot be made again, so those of the other corpora outlive a removed one.
    record_build(connection, ALIGN, [*pair.stored, aligner], corpora=None if aligner in MODELS else [])


def _checked_links(file: StrPath, pair: LanguagePair, sentences: pyarrow.Table) -> Iterator[set[Link]]:
    rows = zip_longest(file_lines(file), _texts(sentences["source"]), _texts(sentences["target"]))
    for number, (line, source, target) in enumerate(rows, 1):
        if line is None or source is None:
            raise ParanormError(
                f"{file} has {'fewer' if line is None else 'more'} lines than the "
                f"{counted(len(sentences), 'loaded pair')} of {pair}: "
                "align the text that paranorm align --export-words writes"
            )
        try:
            links = parse_links(line)
        except ValueError as error:
            raise ParanormError(f"{file}, line {number}: {str(error)[:40]!r} is not a link such as 0-1") from None
        last_source, last_target = source.count(" "), target.count(" ")
        for i, j in links:
            if i > last_source or j > last_target:
                raise ParanormError(
                    f"{file}, line {number}: link {i}-{j} is outside the {last_source + 1} words of {pair.source_lang} "
                    f"and {last_target + 1} of {pair.target_lang}: give the order of the languages with --langs, "
                    "and align the text that paranorm align --export-words writes"
                )
        yield links
