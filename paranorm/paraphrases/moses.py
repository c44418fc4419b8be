"""Read and write phrase tables in the format of Moses.

source ||| target ||| p(s|t) lex(s|t) p(t|s) lex(t|s) ||| i-j ... ||| c(t) c(s) c(s,t)
"""

from collections.abc import Sequence

import pyarrow
from xopen import xopen

from paranorm.corpus.given_words import MOSES_ESCAPES
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.paraphrases.alignment import file_blocks
from paranorm.paraphrases.language_pairs import LanguagePair, check_two, choose_tabled_pair
from paranorm.paraphrases.phrase_table import TableSummary, clear_table
from paranorm.paraphrases.workspace import drop_temporary
from paranorm.store.database import Connection, scalar
from paranorm.store.definitions import definition
from paranorm.store.lifecycle import record_build
from paranorm.store.relations import Builder
from paranorm.store.stages import PHRASES
from paranorm.text.languages import standard_code


def define_escapes(connection: Connection) -> None:
    """Give SQL the macros moses_escape(text) and moses_unescape(text)."""
    for name, steps in (
        ("moses_escape", [(mark, entity) for entity, mark in MOSES_ESCAPES.items()]),
        ("moses_unescape", reversed(MOSES_ESCAPES.items())),
    ):
        expression = "text"
        for old, new in steps:
            expression = f"replace({expression}, $${old}$$, $${new}$$)"
        connection.execute(f"CREATE OR REPLACE TEMP MACRO {name}(text) AS {expression}")


def write_moses(connection: Connection, path: StrPath, langs: Sequence[str] | None = None, *, full: bool = True) -> int:
    """Write the table from the first of `langs` to the second, sorted. `full` adds the links and counts."""
    pair = choose_tabled_pair(connection, langs)
    define_escapes(connection)
    settings = pair._asdict() | {"all_fields": full}
    Builder(connection, settings, keep=["phrase_table"]).build("moses_phrase_lines")
    return write_lines(connection, "FROM moses_phrase_lines ORDER BY line", path)


def write_lines(connection: Connection, query: str, path: StrPath) -> int:
    """Write the one column of `query`, compressed as the suffix of `path` says. Returns the number of lines."""
    count = 0
    with xopen(path, "wb", threads=0) as stream:
        for batch in connection.sql(query).to_arrow_reader(2**16):
            stream.write("".join(line + "\n" for line in batch[0].to_pylist()).encode())
            count += len(batch)
    return count


def import_moses(connection: Connection, file: StrPath, langs: Sequence[str] | None = None) -> TableSummary:
    """Replace the table of `langs`, the file's source and target language."""
    pair = _pair_of_import(langs)
    clear_table(connection, pair)
    define_escapes(connection)
    builder = Builder(connection, pair._asdict())
    builder.build("moses_entries")
    count = 0
    for lines in file_blocks(file):
        numbers = pyarrow.arange(count + 1, count + 1 + len(lines))
        _add_entries(connection, pyarrow.table({"line": lines, "line_no": numbers}))
        query = "SELECT line_no, fault FROM moses_entries WHERE line_no > ? AND fault IS NOT NULL ORDER BY ALL LIMIT 1"
        if fault := connection.execute(query, [count]).fetchone():
            raise ParanormError(f"{file}, line {fault[0]}: {fault[1]}")
        count += len(lines)
    repeat = "SELECT max(line_no) FROM moses_entries GROUP BY source, target HAVING count(*) > 1 ORDER BY ALL LIMIT 1"
    if line_no := scalar(connection, repeat):
        raise ParanormError(f"{file}, line {line_no}: this phrase pair is on an earlier line too")
    builder.build("imported_phrase_pairs")
    kept = scalar(connection, "INSERT INTO phrase_pairs BY NAME FROM imported_phrase_pairs")
    if not kept:
        raise ParanormError(f"{file} holds no phrase pairs")
    connection.execute("INSERT INTO phrase_tables VALUES (?, ?, [], NULL, NULL, ?, ?)", [*pair.stored, kept, kept])
    record_build(connection, PHRASES, pair.stored, corpora=[])
    drop_temporary(connection, "phrases")
    return TableSummary(pair, kept, kept)


def _add_entries(connection: Connection, moses_batch: pyarrow.Table) -> None:
    # DuckDB finds the variable by its name. A registered table would stay in memory until the commit.
    connection.execute(f"INSERT INTO moses_entries BY NAME {definition('parsed_moses_lines').body}")


def _pair_of_import(langs: Sequence[str] | None) -> LanguagePair:
    # Nothing in the file shows its direction, and a guess that is wrong would give paraphrases of the other language.
    if not langs:
        raise ParanormError("name the table's source and target language with --langs, as in --langs de,en")
    codes = [standard_code(lang) for lang in langs]
    check_two(codes)
    return LanguagePair(*codes)
