import gzip

import conllu
import pytest

from paranorm.corpus.loading import load
from paranorm.errors import ParanormError


@pytest.mark.parametrize(
    ("name", "langs", "rows"),
    [
        ("conllu/ja_gsd-ud-dev.conllu.gz", "ja", 507),
        ("tatoeba/manythings.en-ja.txt", "en ja", 1000),
        ("tatoeba/sentence-pairs.ja-zh.tsv", "ja zh", 2000),
        ("tmx/ImportTest1A.tmx", "en fr-CA", 2),
        ("tmx/ImportTest1L.tmx", "en-US fr en-GB", 1),
        ("tmx/ImportTest2A.tmx", "en fr-CA", 7),
        ("tmx/ImportTest2C.tmx", "en-US fr en-GB", 1),
        ("tmx/test-level2.tmx", "en be", 4),
        ("tmx/test-match-stat-en-ca.tmx", "en ca", 259),
        ("tmx/test-multiple-tuv.tmx", "en es es-AR es-BO fr-CA fr de fr-FR", 4),
        ("xliff/en-ca.xlf", "en ca", 3),
        ("xliff/en-xx.xlf", "en xx", 3),
        ("xliff/file-XLIFFFilter-tags.xlf", "en be", 9),
        ("xliff/sample1.xlf", "en de", 1),
        ("xliff/withCDataSections.xlf", "en fr", 1),
        ("xliff/withMatches.xlf", "en fr", 1),
    ],
)
def test_samples_load_with_no_options(shared, name, langs, rows):
    (summary,) = load(shared / "formats" / name)
    assert (" ".join(summary.langs), summary.rows) == (langs, rows)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("moses/phrase-table.de-en.gz", "phrase table"),
        ("solr/solr-example.txt", "one column"),
        ("tatoeba/links.csv", "both the sentences and the links"),
        ("xliff/ex.9.5.xlf", "--langs"),
        ("xliff/sourceOnly.xlf", "nothing to load"),
    ],
)
def test_samples_that_need_a_message(shared, name, message):
    with pytest.raises(ParanormError, match=message):
        load(shared / "formats" / name)


def test_space_after_gives_the_treebanks_own_text(shared, write, stored):
    lines = gzip.decompress((shared / "formats/conllu/ja_gsd-ud-dev.conllu.gz").read_bytes()).decode().split("\n")
    load(write("x.ja.conllu", "\n".join(line for line in lines if not line.startswith("#"))))
    assert stored() == [{"ja": line.removeprefix("# text = ")} for line in lines if line.startswith("# text = ")]


def test_tsv_equals_a_plain_reading(shared, stored):
    path = shared / "corpora/kyoto.en-ja.dev.tsv.gz"
    load(path)
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        assert stored() == [dict(zip(("en", "ja"), map(str.strip, line.split("\t")), strict=True)) for line in file]


def test_tatoeba_export_equals_a_plain_join(shared, stored):
    files = [shared / "formats/tatoeba" / name for name in ("sentences_detailed.csv", "links.csv")]
    load(files, langs="en,ja")
    sentences, links = ([line.split("\t") for line in path.read_text("utf-8").split("\n")[:-1]] for path in files)
    en, ja = ({row[0]: row[2].strip() for row in sentences if row[1] == lang} for lang in ("eng", "jpn"))
    expected = {(a, b) for link in links for a, b in (link, link[::-1]) if a in en and b in ja}
    assert sorted((row["en"], row["ja"]) for row in stored()) == sorted((en[a], ja[b]) for a, b in expected)


def test_treebank_agrees_with_the_conllu_package(shared, query):
    path = shared / "formats/conllu/en_ewt-ud-dev.conllu.gz"
    load(path)
    expected = []
    for sentence in conllu.parse(gzip.decompress(path.read_bytes()).decode()):
        words = [token for token in sentence if isinstance(token["id"], int)]
        expected.append((sentence.metadata["text"], *(" ".join(w[key] for w in words) for key in ("form", "upos"))))
    assert query("SELECT text, words, tags FROM segments ORDER BY row_no") == expected
