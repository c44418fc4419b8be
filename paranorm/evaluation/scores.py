"""Measure what a Normalizer does to held-out sentences."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from paranorm.corpus.loading import load
from paranorm.counts import counted
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.filter.normalizer import Normalizer
from paranorm.store.database import Connection, records, scalar, writing
from paranorm.store.functions import register_function
from paranorm.store.normalize_function import register
from paranorm.store.relations import Builder
from paranorm.text.case import fold
from paranorm.text.languages import choose_covering
from paranorm.text.tokenizer import tokenizer

MIN_WORDS = 3
MIN_UNSPACED_LETTERS = 6
_NOT_LETTERS = re.compile(r"[\W_]+")
_KANA_OR_HAN = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


@dataclass(frozen=True)
class Scores:
    """Shares are percentages, and None where there is nothing to divide by."""

    lang: str
    sentences: int
    changed_sentences: int
    applied: float
    pairs: int
    merged_pairs: int
    merged: float | None
    words_before: int
    words_after: int
    vocabulary_reduction: float | None

    def __str__(self) -> str:
        changes = f"{self.changed_sentences:,} of {counted(self.sentences, 'sentence')} change"
        merges = f"{self.merged_pairs:,} of {counted(self.pairs, 'pair')} with one translation merge"
        words = f"{self.words_before:,} to {counted(self.words_after, 'word')}"
        rows = [
            ("Applied ratio", self.applied, changes),
            ("Merge rate", self.merged, merges),
            ("Vocabulary reduction", self.vocabulary_reduction, words),
        ]
        return "\n".join(
            f"{name:<21}{'-' if share is None else f'{share:.2f}%':>7}  {how}" for name, share, how in rows
        )


@contextmanager
def held_out(
    files: Sequence[StrPath], normalizer: Normalizer, warn: Callable[[str], None], **load_options: Any
) -> Iterator[tuple[Connection, Scores]]:
    """Yield a scratch database with the relations of sql/evaluation/, and the scores. `warn` hears of skipped rows."""
    with TemporaryDirectory(prefix="paranorm-") as folder:
        scratch = Path(folder, "held-out.duckdb")
        summaries = load(files, db=scratch, **load_options)
        if summaries.left_out or any(summary.skipped or summary.notes for summary in summaries):
            warn(str(summaries))
        langs = {lang for summary in summaries for lang in summary.langs}
        lang = choose_covering(normalizer.rule_set.lang, langs, "held-out text")
        with writing(scratch) as connection:
            _register_functions(connection, normalizer, lang)
            Builder(connection, {"lang": lang}).build("held_out_scores")
            if not scalar(connection, "SELECT sentences FROM held_out_scores"):
                raise ParanormError(f"the held-out text has no {lang} sentence of {MIN_WORDS} words or more")
            [row] = records(connection, "FROM held_out_scores")
            yield connection, Scores(lang, **row)


def comparison_key(sentence: str) -> str:
    """What is left without case, spacing and punctuation."""
    return _NOT_LETTERS.sub("", sentence.casefold())


def _is_long_enough(sentence: str) -> bool:
    if _KANA_OR_HAN.search(sentence):
        return len(comparison_key(sentence)) >= MIN_UNSPACED_LETTERS
    return len(sentence.split()) >= MIN_WORDS


def _register_functions(connection: Connection, normalizer: Normalizer, lang: str) -> None:
    tokenize = tokenizer(lang)
    tokenize("a")  # a missing extra fails here, where DuckDB cannot bury the message

    def words_of(texts: list[str]) -> list[list[str]]:
        return [[word for word in fold(tokenize(text)).split() if not _NOT_LETTERS.fullmatch(word)] for text in texts]

    register(connection, normalizer)
    of_text = partial(register_function, connection, parameters=["VARCHAR"])
    of_text("comparison_key", lambda texts: list(map(comparison_key, texts)), returns="VARCHAR")
    of_text("is_long_enough", lambda texts: list(map(_is_long_enough, texts)), returns="BOOLEAN")
    of_text("words_of", words_of, returns="VARCHAR[]")
