"""Tatoeba's exports: files of numbered sentences, and a file of links between the numbers."""

from collections.abc import Iterator, Sequence
from tempfile import TemporaryDirectory

import duckdb
import pyarrow
import pyarrow.compute as pc

from paranorm.corpus.formats import is_tatoeba_links
from paranorm.corpus.lines import line_arrays
from paranorm.corpus.reading import OTHER_LANGUAGES, Batch, Reading, batch_of
from paranorm.corpus.sources import NoCorpusError, Source, naming
from paranorm.corpus.tables import column
from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.store.database import Connection, records, scalar
from paranorm.store.relations import Builder
from paranorm.text.languages import standard_code

_BATCH_ROWS = 30_000
_LINKS_LEFT = """
    SELECT
        count(*) FILTER (is_dangling) AS dangling,
        count(*) FILTER (NOT is_dangling AND (lang != pivot_lang AND list_has_all(?, [lang, pivot_lang])) IS NOT TRUE)
            AS unwanted
    FROM tatoeba_pairs
    WHERE first <= second
"""


def read(sources: Sequence[Source], reading: Reading) -> Iterator[Batch]:
    options = reading.options
    links = [source for source in sources if is_tatoeba_links(source, options.encoding)]
    if len(links) == len(sources) or (not links and len(options.langs) != 1):
        lack = "it holds only ids" if links else "it holds no translations"
        raise NoCorpusError(f"{lack}: a Tatoeba export needs both the sentences and the links, in one call")
    # A database of its own, since the user's is busy taking the rows that this one yields.
    with (
        TemporaryDirectory(prefix="paranorm-") as spill,
        duckdb.connect(config={"temp_directory": spill}) as connection,
    ):
        connection.execute("SET enable_progress_bar = false")
        if options.memory_limit:
            connection.execute("SET memory_limit = ?", [options.memory_limit])
        builder = Builder(connection, {})
        builder.build("tatoeba_sentences", "tatoeba_links")
        for source in sources:
            with naming(source.name):
                _copy(connection, source, reading, source in links)
        langs = _languages(connection, reading)
        if len(langs) == 1:
            others = "SELECT count(*) FROM tatoeba_sentences WHERE lang IS DISTINCT FROM ?"
            reading.skipped[OTHER_LANGUAGES] += scalar(connection, others, langs)
            query = "SELECT text FROM tatoeba_sentences WHERE lang = ? ORDER BY sentence_id"
            yield from _batches(connection, query, langs)
            return
        builder.build("tatoeba_pairs")
        (links_left,) = records(connection, _LINKS_LEFT, [langs])
        reading.skipped["linked to a missing sentence"] += links_left["dangling"]
        reading.skipped[OTHER_LANGUAGES] += links_left["unwanted"]
        query = "SELECT text, translation FROM tatoeba_pairs WHERE lang = ? AND pivot_lang = ? ORDER BY first, second"
        for at, lang in enumerate(langs):
            for other in langs[at + 1 :]:
                yield from _batches(connection, query, [lang, other])


def _copy(connection: Connection, source: Source, reading: Reading, is_links: bool) -> None:
    for lines in line_arrays(source, reading.options.encoding):
        trimmed = pc.utf8_trim(lines, "\r\n")
        rows = pc.split_pattern(trimmed.filter(pc.not_equal(trimmed, "")), "\t")
        try:
            columns = [column(rows, at).cast("int64") for at in range(2 if is_links else 1)]
        except pyarrow.ArrowInvalid as error:
            raise ParanormError(f"a line does not start with a sentence number ({str(error)[:80]})") from None
        if not is_links:
            codes = column(rows, 1).fill_null("").dictionary_encode()
            standard = pyarrow.array(map(_standard, codes.dictionary.to_pylist()), "string")
            columns += [standard.take(codes.indices), column(rows, 2)]
        connection.register("incoming", pyarrow.table(columns, names=list("abc")[: len(columns)]))
        connection.execute(f"INSERT INTO {'tatoeba_links' if is_links else 'tatoeba_sentences'} FROM incoming")


def _standard(code: str) -> str | None:
    try:
        return standard_code(code)
    except ParanormError:
        return None  # \N, for a sentence whose language is not known


def _languages(connection: Connection, reading: Reading) -> list[str]:
    query = "SELECT lang FROM tatoeba_sentences WHERE lang IS NOT NULL GROUP BY lang ORDER BY count(*) DESC, lang"
    held = [row["lang"] for row in records(connection, query)]
    if not reading.options.langs and len(held) != 2:
        raise NoCorpusError(
            f"it holds {counted(len(held), 'language')}, led by {', '.join(held[:6])}: choose with --langs"
        )
    return reading.choose(held)


def _batches(connection: Connection, query: str, langs: Sequence[str]) -> Iterator[Batch]:
    for batch in connection.sql(query, params=langs).to_arrow_reader(_BATCH_ROWS):
        yield batch_of({lang: texts.cast("string") for lang, texts in zip(langs, batch.columns, strict=True)})
