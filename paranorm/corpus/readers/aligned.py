"""Files of one language each, whose lines or sentences translate each other in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pyarrow

from paranorm.corpus.lines import line_arrays
from paranorm.corpus.reading import Batch, Reading
from paranorm.corpus.sources import Source, SourceError, naming
from paranorm.counts import counted

_UNITS = {"conllu": "sentence", "text": "line"}


@dataclass(frozen=True, eq=False)
class Side:
    source: Source
    format: str


def read(sides: Mapping[str, Side], reading: Reading) -> Iterator[Batch]:
    (lang, first), *others = sides.items()
    if first.format == "conllu" and not others:
        from paranorm.corpus.readers import treebank

        return treebank.read(first.source, lang, reading)
    return _in_step(sides, reading)


def _in_step(sides: Mapping[str, Side], reading: Reading) -> Iterator[Batch]:
    streams = {lang: _tables(side, reading) for lang, side in sides.items()}
    nothing = pyarrow.table({})
    waiting = dict.fromkeys(sides, nothing)
    done = 0
    while True:
        waiting = {lang: table if len(table) else next(streams[lang], nothing) for lang, table in waiting.items()}
        count = min(map(len, waiting.values()))
        if not count:
            break
        yield {lang: table[:count] for lang, table in waiting.items()}
        waiting = {lang: table[count:] for lang, table in waiting.items()}
        done += count
    if any(map(len, waiting.values())):
        counts = (
            f"{side.source.name} has "
            + counted(done + len(waiting[lang]) + sum(map(len, streams[lang])), _UNITS[side.format])
            for lang, side in sides.items()
        )
        raise SourceError(f"aligned files must be of equal length, but {' and '.join(counts)}")


def _tables(side: Side, reading: Reading) -> Iterator[pyarrow.Table]:
    with naming(side.source.name):
        if side.format == "conllu":
            from paranorm.corpus.readers import treebank

            yield from (sentences for sentences, _ in treebank.blocks(side.source, reading))
        else:
            yield from (pyarrow.table({"text": lines}) for lines in line_arrays(side.source, reading.options.encoding))
