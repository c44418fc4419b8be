import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paranorm import Rule
from paranorm.export import formats, solr
from paranorm.export.selection import select
from paranorm.filter.phrase_list import split_sides
from paranorm.filter.sources import open_rules


@pytest.fixture(scope="module")
def lucene(require):
    """lucene(synonyms, texts) gives the terms that each text is searched by."""
    require(shutil.which("java"), "Debian's default-jre-headless")
    names = ("core", "analyzers-common", "analyzers-kuromoji")
    jars = [jar for name in names for jar in Path("/usr/share/java").glob(f"lucene-{name}-8*.jar")]
    require(len(jars) == len(names), "Debian's liblucene8-java")
    command = [sys.executable, Path(__file__).with_name("lucene.py"), *jars]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def analyze(synonyms, texts, tokenizer="standard"):
            print(json.dumps([tokenizer, f"qq => qq\n{synonyms.decode()}", texts]), file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            if isinstance(answer, str):
                raise ValueError(answer)
            return answer

        yield analyze


def rule(left, minor, major, right, **fields):
    return Rule(f"{left} {minor} {right}", minor, major, left, right, method="adaptive", **fields)


def own(*pairs):
    return [Rule(str(number), *pair) for number, pair in enumerate(pairs)]


def mappings(data):
    return [line for line in data.decode().splitlines() if not line.startswith("#")]


def expansions(data):
    return {source: targets for [source], targets in map(split_sides, mappings(data))}


PHOTO = rule(None, "photo", "picture", None)


def test_each_word_keeps_itself_and_gains_its_partners(export):
    data, written = export([PHOTO, *own(("mp3", "song"))], "solr")
    assert mappings(data) == [
        "mp3 => mp3, song",
        "photo => photo, picture",
        "picture => picture, photo",
        "song => song, mp3",
    ]
    assert (written.count, b"search analyzer only" in data) == (2, True)


def test_both_apostrophes_are_found_by_either(export, lucene):
    data, _ = export([rule("do", "n't", "not", None)], "solr", multi_word=True)
    for terms in lucene(data, ["don't", "Don’t"]):
        assert sorted(terms.split()) == ["do", "don't", "don’t", "not"]


@pytest.mark.parametrize(
    ("narrow", "reason"),
    [
        (rule("<s>", "perhaps", "maybe", None), "sentence edge"),
        (rule(None, "fine", "well", "</s>"), "sentence edge"),
        (rule("the", "check", "bill", None), "several words"),
        (Rule("own", "sign in", "log in"), "several words"),
        (Rule("own", "e-mail", "email"), "several words"),
        (Rule("own", "however", "but"), "stop word"),
        (rule(None, "'s", "is", "a"), "clitic"),
        (rule(None, "is", "'s", "a"), "clitic"),
        (rule(",", "though", "but", None), "sign"),
        (Rule("own", "c++", "cpp"), "sign"),
        (Rule("own", "csharp", "C#"), "sign"),
        (Rule("own", "sqm", "m²"), "sign"),
        (Rule("own", "and", "&"), "symbols"),
        (Rule("own", "½", "half"), "symbols"),
        (Rule("own", "US", "USA"), "capital"),
        (Rule("own", "America", "the US"), "capital"),
        (rule(None, "Türkiye", "Turkey", None), "capital"),
        (Rule("own", "github", "GitHub"), "the same"),
        (Rule("own", "写真", "画像"), "--lang"),
    ],
)
def test_what_would_lose_hits_or_match_other_words_is_left_out(export, narrow, reason):
    data, written = export([narrow, PHOTO], "solr", corpus=["We ate turkey in Turkey."])
    assert list(expansions(data)) == ["photo", "picture"]
    [(why, count)] = written.left_out.items()
    assert (reason in why, count, written.count) == (True, 1, 1)


def test_a_capital_that_tells_nothing_apart_is_no_obstacle(export):
    data, _ = export([rule(None, "Foto", "Bild", None)], "solr", lang="de", corpus=["Ein Foto.", "Ein Bild."])
    assert expansions(data) == {"Foto": ["Foto", "Bild"], "Bild": ["Bild", "Foto"]}


def test_multi_word_keeps_the_contexts_in_the_mapping(export):
    data, written = export([rule("a", "photo", "picture", "of")], "solr", multi_word=True)
    assert mappings(data) == ["a photo of => a photo of, a picture of", "a picture of => a picture of, a photo of"]
    assert "dis_max" in written.notes[1]


def test_an_exact_analyzer_gets_capitals_and_escaped_syntax(export, lucene):
    phrases = ["#1", "a,b", "x=>y", "1\\2", "c++", "end=", "Turkey"]
    data, _ = export(own(*((phrase, f"{n},\\") for n, phrase in enumerate(phrases))), "solr", exact_analyzer=True)
    expected = [f"{phrase} {n},\\" for n, phrase in enumerate(phrases)] + ["turkey c"]
    assert lucene(data, [*phrases, "turkey c"], "whitespace") == expected


def test_wordings_with_one_standard_find_each_other(export):
    pairs = [("snap", "photo"), ("photo", "picture"), ("image", "picture"), ("grey", "gray"), ("gray", "grey")]
    found = expansions(export(own(*pairs), "solr")[0])
    assert set(found["image"]) == set(found["snap"]) == {"snap", "photo", "picture", "image"}
    assert found["gray"] == ["gray", "grey"]


def test_a_word_has_only_its_best_partners(export):
    rules = [rule(None, f"w{n}", "word", None, confidence=1 - n / 100) for n in range(100)]
    found = expansions(export(rules, "solr")[0])
    assert found["word"] == ["word", *(f"w{n}" for n in range(solr.MOST_PARTNERS))]
    assert found["w99"][:2] == ["w99", "word"]


def assert_one_term_each(lucene, data, tokenizer):
    """The file loads, and each source is one term, which stays among its synonyms."""
    sources = list(expansions(data))
    for term, expanded in zip(lucene(b"", sources, tokenizer), lucene(data, sources, tokenizer), strict=True):
        assert term in expanded.split()


phrases = st.text("aBéß1٣_-'’.,:+#½²Ⅳ /́ー", min_size=1, max_size=4).map(str.strip).filter(bool)


@settings(max_examples=30)
@given(st.lists(phrases, min_size=30, max_size=30))
def test_any_phrase_loads_and_keeps_its_term(export, lucene, texts):
    data, _ = export(own(*((text, f"word{number}") for number, text in enumerate(texts))), "solr")
    assert_one_term_each(lucene, data, "standard")


@pytest.mark.parametrize(("lang", "tokenizer"), [("en", "standard"), ("de", "standard"), ("ja", "japanese")])
def test_a_pack_loads_and_keeps_each_term(export, lucene, lang, tokenizer):
    rules = open_rules(lang).rules
    data, written = export(rules, "solr", lang=lang)
    assert written.count
    assert_one_term_each(lucene, data, tokenizer)
    assert lucene(export(rules, "solr", lang=lang, multi_word=True)[0], ["x"], tokenizer) == ["x"]


@pytest.mark.parametrize(
    ("lang", "analyzer", "dropped"),
    [
        ("en", "en.EnglishAnalyzer", "such"),
        ("de", "de.GermanAnalyzer", "machen"),
        ("fr", "fr.FrenchAnalyzer", "serait"),
        ("es", "es.SpanishAnalyzer", "mucho"),
        ("ja", "ja.JapaneseAnalyzer", "でき"),
    ],
)
def test_no_word_of_a_pack_is_dropped_by_the_languages_own_analyzer(export, lucene, lang, analyzer, dropped):
    assert lucene(b"", [dropped], analyzer) == [""]
    data, _ = export([*open_rules(lang).rules, *own((dropped, "word"))], "solr", lang=lang)
    assert all(lucene(data, list(expansions(data)), analyzer))


def test_japanese_has_whole_words_and_no_compound_that_kuromoji_rejects(export, lucene):
    with pytest.raises(ValueError, match="position increment"):
        lucene("関西国際空港 => 関空".encode(), [], "japanese")
    data, written = export(own(("友人", "友達"), ("関西国際空港", "関空")), "solr", lang="ja")
    assert lucene(data, ["友人は学生です"], "japanese") == ["友人 友達 は 学生 です"]
    assert ("kuromoji" in written.notes[-1], written.left_out.total()) == (True, 1)


def test_elasticsearch_has_the_same_lines_and_says_when_they_are_too_many(export, monkeypatch):
    rules = own(("1,000", "grand"))
    monkeypatch.setattr(solr, "API_SET_LIMIT", 1)
    data, written = export(rules, "elasticsearch")
    entries = json.loads(data)["synonyms_set"]
    assert [entry["synonyms"] for entry in entries] == mappings(export(rules, "solr")[0])
    assert len({entry["id"] for entry in entries}) == 2
    assert "2 entries" in written.notes[-1]


def test_synonym_pairs_expand_without_chaining(lucene):
    with duckdb.connect() as connection:
        connection.execute("""
            CREATE TABLE synonyms AS FROM (VALUES ('en', 'film', 'movie', 0.9), ('en', 'film', 'layer', 0.8))
                AS pairs(lang, phrase_a, phrase_b, confidence)""")
        stream = io.BytesIO()
        formats.write(select(connection, "synonyms", one_language=True), "solr", stream, formats.Style())
    expanded = [set(terms.split()) for terms in lucene(stream.getvalue(), ["film", "movie", "layer"])]
    assert expanded == [{"film", "movie", "layer"}, {"movie", "film"}, {"layer", "film"}]
