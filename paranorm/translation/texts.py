"""Read the text that is to be translated, tuned on or scored."""

from collections.abc import Iterable, Iterator, Sequence
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory

from paranorm.corpus.limits import check_record_size
from paranorm.corpus.loading import load
from paranorm.errors import ParanormError
from paranorm.files import StrPath
from paranorm.paraphrases.language_pairs import LanguagePair
from paranorm.paraphrases.words import WordPreparer
from paranorm.store.database import reading
from paranorm.text.languages import choose_language
from paranorm.translation.decoder import MAX_SENTENCE_WORDS

# Each batch costs one look-up in the phrase table, and its first line waits for that: so batches start small.
_BATCH_BYTES = (2**11, 2**14, 2**17)


def prepare_sentences(prepare: WordPreparer, lines: Iterable[str], first_line: int = 1) -> list[str]:
    """Each line as words separated by spaces."""
    sentences = [prepare(line) for line in lines]
    for line_no, words in enumerate(sentences, first_line):
        if words.count(" ") >= MAX_SENTENCE_WORDS:
            raise ParanormError(f"line {line_no} has over {MAX_SENTENCE_WORDS:,} words: put each sentence on a line")
    return sentences


def arriving_lines(stream: BufferedIOBase) -> Iterator[list[str]]:
    """Batches of the UTF-8 lines that have arrived, so that one typed line is answered at once."""
    rest, count, sizes = b"", 0, iter(_BATCH_BYTES)
    while chunk := stream.read1(next(sizes, _BATCH_BYTES[-1])) or (b"\n" if rest else b""):
        whole, newline, rest = (rest + chunk).rpartition(b"\n")
        check_record_size(len(rest))
        if newline:
            try:
                lines = whole.decode("utf-8" if count else "utf-8-sig").split("\n")
            except UnicodeDecodeError as error:
                line_no = count + 1 + error.object.count(b"\n", 0, error.start)
                raise ParanormError(f"line {line_no} is not UTF-8: convert the text, as with iconv") from None
            count += len(lines)
            yield lines


def read_pairs(files: Sequence[StrPath], langs: Sequence[str] | None, pair: LanguagePair) -> list[tuple[str, str]]:
    """The sentences and translations of files in any format that load reads."""
    with TemporaryDirectory() as folder:
        db = Path(folder, "pairs.duckdb")
        corpora = load(files, langs=langs, db=db)
        found = {lang for corpus in corpora for lang in corpus.langs}
        source, target = (choose_language(lang, found, f"text in {corpora[0].name}", "--langs") for lang in pair)
        with reading(db) as connection:
            query = """
                SELECT s.text, t.text FROM segments AS s JOIN segments AS t USING (corpus_id, row_no)
                WHERE s.lang = ? AND t.lang = ? ORDER BY corpus_id, row_no"""
            pairs = connection.execute(query, [source, target]).fetchall()
    if not pairs:
        raise ParanormError(f"{corpora[0].name} has no sentence in {source} with a translation in {target}")
    return pairs
