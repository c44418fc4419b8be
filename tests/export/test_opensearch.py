"""No query loses a hit in a real OpenSearch."""

import os
import random
from pathlib import Path

import pytest

from benchmarks import opensearch
from paranorm.filter.phrase_list import parse_phrase_list
from paranorm.filter.sources import open_rules

OWN_RULES = """
settee, couch => sofa
fridge => ice box
sign in => log in
e-mail => email
tv => tv set
but => however
it's => it is
won’t => will not
ma’am => madam
state-of-the-art => modern
c++ => cpp
US => USA
½ => half
"""
OWN_TEXTS = [
    *["The settee is here", "A sofa", "the ice box", "a box of ice", "Our fridge", "Sign in now", "log in now"],
    *["a sign", "sign it in ink", "send an e-mail", "mail", "email us", "a tv", "tv set", "small but good"],
    *["small and good", "however good", "it's good", "it is good", "good", "it won't go", "it won’t go"],
    *["it will not go", "a modern sofa", "state of the art", "c++", "plan c", "cpp", "the US", "USA", "½ cup", "half"],
    *["Yes, ma'am", "No, ma’am"],
]
KINDS = {
    "any word": lambda text: ("match", {"query": text}),
    "all words": lambda text: ("match", {"query": text, "operator": "and"}),
    "most words": lambda text: ("match", {"query": text, "minimum_should_match": "75%"}),
    "phrase": lambda text: ("match_phrase", {"query": text}),
    "near phrase": lambda text: ("match_phrase", {"query": text, "slop": 1}),
}


@pytest.fixture(scope="module")
def server(require):
    folder = require(os.environ.get("PARANORM_TEST_OPENSEARCH"), "OpenSearch, in the folder $PARANORM_TEST_OPENSEARCH")
    with opensearch.started(Path(folder)) as running:
        yield running


@pytest.fixture(scope="module")
def texts(root):
    lines = (root / "db" / "sample.en-ja.tsv").read_text(encoding="utf-8").splitlines()
    return OWN_TEXTS + random.Random(0).sample(sorted({line.split("\t")[0] for line in lines}), 120)


@pytest.fixture(scope="module", params=[(), ("stop", "porter_stem")], ids=["plain", "stop words and stems"])
def hits(request, server, export, texts):
    """hits(kind, queries, *analyzers) gives the texts that each query finds with any of the analyzers."""
    rules = [*parse_phrase_list(OWN_RULES, "own"), *open_rules("en").rules]
    files = {
        "ours": export(rules, "solr")[0],
        "multi_word": export(rules, "solr", multi_word=True)[0],
    }
    index = server.index([{"text": text} for text in texts], files, request.param)

    def search(kind, queries, *analyzers):
        bodies = [
            {"dis_max": {"queries": [{name: {"text": options | {"analyzer": each}}} for each in analyzers]}}
            for name, options in map(KINDS[kind], queries)
        ]
        return [{texts[number] for number in found} for found in server.search(index, bodies, len(texts))]

    return search


def lost(queries, before, after):
    return {query: old - new for query, old, new in zip(queries, before, after, strict=True) if old - new}


@pytest.mark.parametrize("kind", KINDS)
def test_no_query_loses_a_hit(hits, texts, kind):
    pairs = {" ".join(text.split()[at : at + 2]) for text in texts for at in range(len(text.split()))}
    queries = texts + sorted(pairs)
    before, after = hits(kind, queries, "default"), hits(kind, queries, "ours")
    assert lost(queries, before, after) == {}
    assert lost(queries, after, before)


def test_hits_are_gained_in_both_directions_and_no_strays(hits):
    sofa, settee, madam, cpp, usa = hits("all words", ["sofa", "settee", "madam", "cpp", "usa"], "ours")
    assert "The settee is here" in sofa
    assert "A sofa" in settee
    assert madam == {"Yes, ma'am", "No, ma’am"}
    assert (cpp, usa) == ({"cpp"}, {"USA"})


def test_several_words_lose_hits_unless_searched_both_ways(hits):
    queries = ["sign in now", "ice box"]
    before = hits("all words", queries, "default")
    assert lost(queries, before, hits("all words", queries, "multi_word"))["ice box"] == {"a box of ice"}
    both = hits("all words", queries, "default", "multi_word")
    assert lost(queries, before, both) == {}
    assert "Our fridge" in both[1]
