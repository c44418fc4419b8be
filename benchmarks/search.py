"""What the synonym file and a field of keys do for search, in a real OpenSearch.

    python benchmarks/search.py OPENSEARCH --held-out tatoeba.en-*.dev.tsv.gz \\
        --intents banking77.train.csv banking77.test.csv

Held-out sentences are relevant to each other when they share a translation. A query's intent is that of its best hit.
"""

import argparse
import csv
import gzip
import random
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import comb
from pathlib import Path
from statistics import mean

import opensearch
from timing import program

from paranorm import Normalizer

# Each is the fields to search, with their analyzers. A document's score is its best.
SYSTEMS = {
    "No synonyms": [("text", "default")],
    "Our file": [("text", "ours")],
    "`--multi-word`, queried both ways": [("text", "default"), ("text", "multi_word")],
    "A field of keys": [("key", "default")],
    "The text and the keys": [("text", "default"), ("key", "default")],
}
KINDS = {
    "any word": ("match", {}),
    "all words": ("match", {"operator": "and"}),
    "phrase": ("match_phrase", {}),
}
Fields = dict[str, str]


class Index:
    def __init__(self, server: opensearch.OpenSearch, rules: str, texts: Sequence[str]) -> None:
        export = [str(program("paranorm")), "export", "--rules", rules, "--format", "solr"]
        files = {
            name: subprocess.run([*export, *options], capture_output=True, check=True).stdout
            for name, options in {"ours": [], "multi_word": ["--multi-word"]}.items()
        }
        self._server, self._normalizer = server, Normalizer(rules)
        self._name = server.index(self._with_keys(texts), files)

    def best(self, system: str, texts: Sequence[str], size: int) -> list[list[int]]:
        return self._server.search(self._name, [query(system, fields) for fields in self._with_keys(texts)], size)

    def count_with_more(self, system: str, other: str, kind: str, texts: Sequence[str]) -> int:
        """The queries for which `system` finds a document that `other` does not, at any rank."""
        queries = [
            {"bool": {"filter": query(system, {"text": text}, kind), "must_not": query(other, {"text": text}, kind)}}
            for text in texts
        ]
        return sum(map(bool, self._server.search(self._name, queries, 1)))

    def _with_keys(self, texts: Sequence[str]) -> list[Fields]:
        return [{"text": text, "key": key} for text, key in zip(texts, self._normalizer.keys(texts), strict=True)]


def query(system: str, fields: Fields, kind: str = "any word") -> object:
    name, options = KINDS[kind]
    parts = [{name: {field: {"query": fields[field], "analyzer": each, **options}}} for field, each in SYSTEMS[system]]
    return {"dis_max": {"queries": parts}}


def read_synonymous(paths: Iterable[Path]) -> dict[str, set[str]]:
    """Each sentence of the first column, with the others that share a translation with it."""
    groups = defaultdict(set)
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8", newline="\n") as rows:
            for sentence, translation in (row.rstrip("\n").split("\t") for row in rows):
                groups[path, translation].add(sentence)
    synonymous: dict[str, set[str]] = defaultdict(set)
    for group in groups.values():
        for sentence in group:
            synonymous[sentence] |= group - {sentence}
    return synonymous


def read_intents(path: Path) -> tuple[list[str], list[str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    return [row["text"] for row in rows], [row["category"] for row in rows]


def sign_test(gained: int, lost: int) -> float:
    """The two-sided exact p."""
    tail = sum(comb(gained + lost, count) for count in range(min(gained, lost) + 1))
    return min(1.0, 2 * tail / (1 << (gained + lost)))


def print_scores(title: str, scores: dict[str, list[float]]) -> None:
    print(f"\n{title}\n\n| | % | Queries better | Worse | p |\n|---|--:|--:|--:|--:|")
    for system, own in scores.items():
        changes = [new - old for old, new in zip(scores["No synonyms"], own, strict=True)]
        better, worse = sum(change > 0 for change in changes), sum(change < 0 for change in changes)
        print(f"| {system} | {100 * mean(own):.1f} | {better} | {worse} | {sign_test(better, worse):.2g} |")


def print_losses(index: Index, queries: Sequence[str]) -> None:
    print("\n| With our file | Queries that lose a hit | That gain one |\n|---|--:|--:|")
    for kind in KINDS:
        lost = index.count_with_more("No synonyms", "Our file", kind, queries)
        print(f"| {kind} | {lost} | {index.count_with_more('Our file', 'No synonyms', kind, queries)} |")


def measure_recall(server: opensearch.OpenSearch, rules: str, paths: Sequence[Path], most: int) -> None:
    synonymous = read_synonymous(paths)
    texts = sorted(synonymous)
    candidates = [text for text in texts if synonymous[text]]
    queries = random.Random(0).sample(candidates, min(most, len(candidates)))
    index = Index(server, rules, texts)

    def recall(text: str, found: list[int]) -> float:
        others = [texts[number] for number in found if texts[number] != text][:10]
        return len(synonymous[text].intersection(others)) / len(synonymous[text])

    scores = {system: list(map(recall, queries, index.best(system, queries, 11), strict=True)) for system in SYSTEMS}
    print_scores(f"Recall at 10: {len(queries):,} queries among {len(texts):,} sentences", scores)
    print_losses(index, queries)


def measure_intents(server: opensearch.OpenSearch, rules: str, train: Path, test: Path) -> None:
    (texts, intents), (queries, wanted) = read_intents(train), read_intents(test)
    index = Index(server, rules, texts)

    def is_right(intent: str, found: list[int]) -> float:
        return bool(found) and intents[found[0]] == intent

    scores = {system: list(map(is_right, wanted, index.best(system, queries, 1), strict=True)) for system in SYSTEMS}
    print_scores(f"Accuracy: {len(queries):,} queries among {len(texts):,} texts", scores)
    print_losses(index, queries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("opensearch", type=Path, help="the folder into which it is installed, as by .ci/run")
    parser.add_argument("--rules", default="en", help="a starter pack or a compiled file")
    parser.add_argument("--held-out", type=Path, nargs="+", required=True, help="gzipped two-column TSV files")
    parser.add_argument("--queries", type=int, default=2000, help="how many held-out sentences to look up")
    parser.add_argument("--intents", type=Path, nargs=2, help="train and test CSV, with the columns text and category")
    given = parser.parse_args()
    with opensearch.started(given.opensearch) as server:
        measure_recall(server, given.rules, given.held_out, given.queries)
        if given.intents:
            measure_intents(server, given.rules, *given.intents)


if __name__ == "__main__":
    main()
