"""Readers on generated input, without a database."""

import csv
import io
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paranorm.corpus import lines
from paranorm.corpus.cleaning import clean
from paranorm.corpus.given_words import with_given_words
from paranorm.corpus.grouping import find_corpora
from paranorm.corpus.locations import find_sources
from paranorm.corpus.reading import Options, Reading
from paranorm.corpus.sources import LeftOut
from paranorm.errors import ParanormError
from paranorm.progress import silent

fuzz = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
blocks = st.integers(16, 200)


def read(name, content, block, **options):
    Path(name).write_bytes(content)
    reading, rows = Reading(Options(**options)), []
    with ExitStack() as cleanup, patch.object(lines, "BLOCK_BYTES", block):
        for corpus in find_corpora(find_sources(name, cleanup, silent), reading.options, LeftOut()):
            for batch in corpus.read(reading):
                sides = with_given_words(clean(batch, reading), reading.options).values()
                rows += zip(*(side["text"].to_pylist() for side in sides), strict=True)
    return rows


def sentence_pairs(alphabet):
    sentence = st.text(alphabet, max_size=12).map(lambda text: f"x{text}.")
    return st.lists(st.tuples(sentence, sentence), min_size=1, max_size=12)


@fuzz
@given(sentence_pairs("a \"',;|\\é語😀\u2028"), blocks, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_tsv_gives_back_what_was_written(pairs, block, encoding):
    content = "".join(f'"{first}\t{second}\n' for first, second in pairs).encode(encoding)
    assert read("x.en-fr.tsv", content, block + 100) == [(f'"{first}', second) for first, second in pairs]


@fuzz
@given(sentence_pairs("a\"',;\né"), blocks, st.sampled_from(",;"))
def test_csv_gives_back_what_the_csv_module_wrote(pairs, block, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("en", "fr"), *pairs])
    expected = [tuple(" ".join(cell.split()) for cell in pair) for pair in pairs]
    assert read("x.csv", text.getvalue().encode(), block) == expected


SEEDS = {
    "x.en-fr.tsv": 'One/CD\tUn/D\n"Two ""b"""\tDeux\n',
    "x.csv": 'id,en,fr\n1,"One, two",Un\n2,Three,Trois\n',
    "x.en-fr.txt": "One ||| Un\nTwo ||| Deux\n",
    "x.jsonl": '{"translation": {"en": "One", "fr": "Un"}}\n{"translation": {"en": "Two", "fr": 2}}\n',
    "x.po": 'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\nmsgstr[1] "d"\n',
    "x.en.conllu": "# text = ab\n1-2\tab\t_\t_\n1\ta\t_\tDET\n2\tb\t_\tNOUN\n\n1\tc\t_\tX\n",
    "x.tmx": '<tmx><tu><tuv lang="en"><seg>a<ph/></seg></tuv><tuv lang="fr"><seg>b</seg></tuv></tu></tmx>',
    "x.xlf": '<xliff srcLang="en" trgLang="fr"><unit><segment>'
    "<source>a</source><target>b</target></segment></unit></xliff>",
}
pieces = st.sampled_from([bytes([byte]) for byte in b'\t\n\r\0 ",;|/_-[]{}<>&#1a\\\xff']) | st.binary(max_size=4)
edits = st.lists(st.tuples(st.integers(0, 110), st.integers(0, 6), pieces), min_size=1, max_size=4)
options = st.fixed_dictionaries(
    {"langs": st.sampled_from([(), ["en"], ["en", "fr"]]), "encoding": st.sampled_from([None, None, "utf-8", "cp932"])},
    optional={"tagged": st.booleans(), "columns": st.sampled_from([(), ["2", "1"]])},
)


@pytest.mark.parametrize("name", SEEDS)
@fuzz
@given(edits, blocks, options)
def test_damaged_input_gives_clean_rows_or_a_message(name, edits, block, options):
    content = SEEDS[name].encode()
    for at, length, piece in edits:
        content = content[:at] + piece + content[at + length :]
    with suppress(ParanormError):
        for row in read(name, content, block, **options):
            assert all(text == text.strip(" ") and min(text, default=" ") >= " " for text in row)
