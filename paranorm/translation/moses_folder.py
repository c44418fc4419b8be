"""Write a system as a folder that the Moses decoder loads."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pyarrow

from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.output import write_output
from paranorm.paraphrases.alignment import file_lines
from paranorm.paraphrases.moses import define_escapes, write_lines
from paranorm.paraphrases.words import WordPreparer
from paranorm.paraphrases.workspace import database_file
from paranorm.store.database import Connection, scalar
from paranorm.translation.arpa import write_arpa
from paranorm.translation.entries import build_entries, score_columns, text_builder
from paranorm.translation.features import REORDERING
from paranorm.translation.language_model import language_model
from paranorm.translation.ngrams import MARKS
from paranorm.translation.system import System, choose_system, search_settings, stored_weights
from paranorm.translation.texts import prepare_sentences

FILES = ("moses.ini", "phrase-table.gz", "reordering-table.gz", "lm.arpa")
# Moses scores an unknown word -100, where our feature counts it.
_UNKNOWN_WORD_SCORE = -100
_INI = """\
[input-factors]
0

[mapping]
0 T 0

[distortion-limit]
{distortion_limit}

[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
# Scores: {names}
PhraseDictionaryMemory name=TranslationModel0 num-features={count} path={paths[1]} input-factor=0 output-factor=0
LexicalReordering name=LexicalReordering0 num-features=6 type=wbe-msd-bidirectional-fe-allff \
input-factor=0 output-factor=0 path={paths[2]}
Distortion
KENLM name=LM0 factor=0 path={paths[3]} order={order}

[weight]
UnknownWordPenalty0= {unknown:.7g}
WordPenalty0= {weights[word_penalty]:.7g}
PhrasePenalty0= {weights[phrase_penalty]:.7g}
TranslationModel0= {table}
LexicalReordering0= {reordering}
Distortion0= {weights[distortion]:.7g}
LM0= {weights[lm]:.7g}
"""


def write_moses_folder(
    connection: Connection,
    folder: StrPath,
    source: str | None = None,
    target: str | None = None,
    *,
    system: str | None = None,
    text: StrPath | None = None,
) -> int:
    """Write FILES, and return the number of entries. `connection` may be read-only.

    With `text`, a file of raw source lines, the tables hold only what it needs, its rare words' entries included, and
    input.txt holds it as the words that Moses must be given.
    """
    chosen, folder = choose_system(connection, source, target, system), Path(folder)
    if folder.exists() and not folder.is_dir():
        raise ParanormError(f"{folder} is a file: name a folder for the Moses model")
    sentences = prepare_sentences(WordPreparer(connection, chosen.pair.source_lang), file_lines(text)) if text else []
    builder = text_builder(connection, chosen, sentences)
    build_entries(builder, chosen, for_text=bool(text))
    builder.build("text_entries")
    define_escapes(connection)
    lm = language_model(connection, chosen.pair.target_lang)
    lm = replace(lm, words=pyarrow.array([*MARKS, *_escaped(connection, lm.words[len(MARKS) :].to_pylist())]))

    entries = "text_entries" if text else "system_entries"
    folder.mkdir(exist_ok=True)
    with ExitStack() as outputs:
        inputs = [database_file(connection), *([text] if text else [])]
        ini, table, reordering, arpa, *prepared = (
            outputs.enter_context(write_output(folder / name, inputs=inputs))
            for name in (*FILES, *(["input.txt"] if text else []))
        )
        count = write_lines(connection, _lines(entries, score_columns(chosen), "coalesce(links, '')"), table)
        write_lines(connection, _lines(entries, list(REORDERING)), reordering)
        with arpa.open("w", encoding="utf-8", newline="\n") as stream:
            write_arpa(lm, stream)
        ini.write_text(_configuration(connection, chosen, folder, len(lm.sizes)), encoding="utf-8")
        for path in prepared:
            path.write_bytes("".join(f"{line}\n" for line in _escaped(connection, sentences)).encode())
    return count


def _escaped(connection: Connection, texts: Sequence[str]) -> list[str]:
    return list(scalar(connection, "SELECT [moses_escape(text) FOR text IN ?::VARCHAR[]]", [texts]))


def _lines(entries: str, scores: Sequence[str], *more_fields: str) -> str:
    numbers = f"printf('{' '.join(['%.7g'] * len(scores))}', {', '.join(scores)})"
    fields = ", ".join(["moses_escape(source)", "moses_escape(target)", numbers, *more_fields])
    return f"SELECT concat_ws(' ||| ', {fields}) AS line FROM {entries} ORDER BY line"


def _configuration(connection: Connection, system: System, folder: Path, order: int) -> str:
    weights = dict(zip(system.untuned_weights, stored_weights(connection, system).tolist(), strict=True))
    # As Moses's tuning leaves them, which its fixed beam threshold expects. It does not tune the unknown word's.
    norm = sum(abs(weight) for name, weight in weights.items() if name != "unknown_word") or 1
    weights = {name: weight / norm for name, weight in weights.items()}
    # Moses reads paths from its working folder, and cuts its settings at spaces, = and #.
    base = folder.resolve()
    if any(character.isspace() or character in "=#" for character in str(base)):
        base = Path()
    return _INI.format(
        distortion_limit=search_settings(connection, system).distortion_limit,
        names=" ".join(" ".join(system.table_features).split()),
        count=len(system.table_features),
        paths=[base / name for name in FILES],
        order=order,
        weights=weights,
        unknown=weights["unknown_word"] / _UNKNOWN_WORD_SCORE,
        table=" ".join(f"{weights[name]:.7g}" for name in system.table_features),
        reordering=" ".join(f"{weights[name]:.7g}" for name in REORDERING),
    )
