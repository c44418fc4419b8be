"""The SQL against the same definitions in a few lines of Python, on random corpora."""

import itertools
import random
from collections import Counter, defaultdict

import networkx
import pytest

from paranorm.mining.dp_matching import dp_match


def random_rows(seed):
    chance = random.Random(seed)
    vocabulary = [f"w{letter}" for letter in "abcd"[: chance.randint(3, 4)]]
    rows = []
    for group in range(120):
        words = chance.choices(vocabulary, k=chance.randint(2, 6))
        for _ in range(chance.randint(1, 4)):
            varied = list(words)
            for _ in range(chance.randint(0, 2)):
                at = chance.randrange(len(varied))
                varied[at : at + 1] = chance.choices(vocabulary, k=chance.choice([1, 1, 1, 2]))
            rows.append((" ".join(varied) + "." * (group % 4 > 0), f"sens {group}"))
    return rows


def reference(rows, min_groups, min_ratio):
    groups = defaultdict(set)
    for sentence, translation in rows:
        if len(sentence.split()) >= 3 or not sentence.endswith("."):
            groups[translation].add(f"<s> {sentence.rstrip('.')} </s>")
    support = Counter()
    for group in groups.values():
        support.update(
            {
                frozenset(f"{d.left_context} {words} {d.right_context}" for words in (d.words_a, d.words_b))
                for a, b in itertools.combinations(sorted(group), 2)
                for d in dp_match(a, b, max_variants=3) or []
                if d.words_a and d.words_b
            }
        )
    frequency = {e: sum(f" {e} " in f" <s> {s.rstrip('.')} </s> " for s, _ in rows) for pair in support for e in pair}
    kept = [pair for pair, n in support.items() if n >= min_groups and n / min(map(frequency.get, pair)) >= min_ratio]
    rules = set()
    for cluster in networkx.connected_components(networkx.Graph(map(tuple, kept))):
        major, *minors = sorted(cluster, key=lambda e: (-frequency[e], e))
        rules |= {(minor, major) for minor in minors}
    return support, rules


@pytest.mark.parametrize("seed", range(6))
def test_sql_agrees(corpus, seed):
    rows, min_groups, min_ratio = random_rows(seed), 1 + seed % 3, [0.05, 0.08][seed % 2]
    support, rules = reference(rows, min_groups, min_ratio)
    data = corpus(rows)
    data.mine(min_groups=min_groups, min_ratio=min_ratio)
    found = data.query("SELECT expression_a, expression_b, support FROM se_pairs")
    assert {frozenset((a, b)): n for a, b, n in found} == support
    assert {(f"{left} {a} {right}", f"{left} {b} {right}") for left, a, b, right in data.rules()} == rules
    assert rules
