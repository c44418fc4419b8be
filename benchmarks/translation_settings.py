"""The corpora that benchmarks/translation.py translates, and how each becomes a database."""

import gzip
import random
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from timing import measure, program

from paranorm import Normalizer

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Setting:
    """Files are named `corpus`.train.tsv.gz and so on, and have English first."""

    database: str
    corpus: str
    source: str
    target: str
    is_tuning_row: Callable[[int], bool]
    is_scored_row: Callable[[int], bool]
    subset: int | None = None

    @property
    def foreign(self) -> str:
        return self.target if self.source == "en" else self.source

    def dev(self, corpora: Path, wanted: Callable[[int], bool]) -> Pairs:
        rows = read_rows(corpora / f"{self.corpus}.dev.tsv.gz")
        return [row if self.source == "en" else row[::-1] for no, row in enumerate(rows, 1) if wanted(no)]


_TATOEBA = (lambda no: no % 10 == 1, lambda no: no % 10 in (2, 3))
_KYOTO = (lambda no: no % 2 == 1, lambda no: no % 2 == 0)
SETTINGS = {
    "de-en": Setting("de", "tatoeba.en-de", "de", "en", *_TATOEBA),
    "de-en-20k": Setting("de-20k", "tatoeba.en-de", "de", "en", *_TATOEBA, subset=20_000),
    "ja-en": Setting("kyoto", "kyoto.en-ja", "ja", "en", *_KYOTO),
    "en-ja": Setting("kyoto", "kyoto.en-ja", "en", "ja", *_KYOTO),
}


def read_rows(path: Path) -> Pairs:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        return [(cells[0], cells[1]) for cells in (line.rstrip("\n").split("\t") for line in lines)]


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def database(setting: Setting, corpora: Path, work: Path, normalizer: Normalizer | None = None) -> Path:
    """Load, align and extract, unless that is done. A `normalizer` first rewrites the source side."""
    db = work / f"{setting.database}{f'.normalized-{setting.source}' if normalizer else ''}.duckdb"
    if db.exists():
        return db
    rows, rest = read_rows(corpora / f"{setting.corpus}.train.tsv.gz"), []
    if setting.subset:
        random.Random(1).shuffle(rows)
        rows, rest = rows[: setting.subset], rows[setting.subset :]
    if normalizer:
        rows = [(normalizer(en), other) if setting.source == "en" else (en, normalizer(other)) for en, other in rows]
    partial = db.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    train = write_lines(work / "train.tsv", map("\t".join, rows))
    paranorm(partial, "load", train, "--langs", f"en,{setting.foreign}")
    if rest:
        paranorm(partial, "load", write_lines(work / "rest.txt", (row[1] for row in rest)), "--langs", setting.foreign)
    paranorm(partial, "align")
    paranorm(partial, "phrases")
    return partial.rename(db)


def with_three_aligners(db: Path) -> Path:
    """A copy whose table is the union of the phrases of eflomal's three models."""
    union = db.with_suffix(".3-aligners.duckdb")
    if not union.exists():
        partial = Path(shutil.copy(db, db.with_suffix(".partial")))
        paranorm(partial, "align", "--models", "ibm1,hmm,fertility")
        paranorm(partial, "phrases")
        partial.rename(union)
    return union


def paranorm(db: Path, *arguments: str | Path) -> None:
    measure([program("paranorm"), *arguments, "--db", db])
