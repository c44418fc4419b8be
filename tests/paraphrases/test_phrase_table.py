"""The phrase table against a plain reading of its definitions, on random aligned text."""

import gc
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import pyarrow
import pytest

from paranorm.errors import ParanormError
from paranorm.paraphrases import phrase_table
from paranorm.paraphrases.links import format_links, parse_links
from paranorm.paraphrases.phrase_table import build_phrase_tables
from paranorm.store.database import records


def random_rows(seed, count=60, longest=11):
    chance, rows = random.Random(seed), []
    for _ in range(count):
        source, target = (chance.choices(letters, k=chance.randint(1, longest)) for letters in ("abcäö", "vwxy語"))
        near = ((i, i + chance.choice([-2, -1, 0, 0, 0, 1])) for i in range(len(source)) for _ in range(2))
        links = {(i, j) for i, j in near if 0 <= j < len(target) and chance.random() < 0.5}
        rows.append((" ".join(source), " ".join(target), format_links(links)))
    return rows


def turned(rows):
    return [(target, source, format_links((j, i) for i, j in parse_links(links))) for source, target, links in rows]


def occurrences(rows, longest):
    """Yield (row number, source, target, links, orientation counts) for every box that no link leaves."""
    for number, (source, target, line) in enumerate(rows):
        left, right, links = source.split(), target.split(), parse_links(line)
        corners = links | {(-1, -1), (len(left), len(right))}
        for (a, b), (c, d) in product(combinations(range(len(left) + 1), 2), combinations(range(len(right) + 1), 2)):
            inner = {(i - a, j - c) for i, j in links if a <= i < b and c <= j < d}
            if inner and max(b - a, d - c) <= longest and all((a <= i < b) == (c <= j < d) for i, j in links):
                counts = []
                for straight, crossed in (((a - 1, c - 1), (b, c - 1)), ((b, d), (a - 1, d))):
                    found = straight in corners, crossed in corners
                    counts += [found == (True, False), found == (False, True), found[0] == found[1]]
                yield number, " ".join(left[a:b]), " ".join(right[c:d]), frozenset(inner), counts


def word_probabilities(rows):
    counts = defaultdict(Counter)
    for source, target, line in rows:
        left, right, links = source.split(), target.split(), parse_links(line)
        for i, word in enumerate(left):
            counts[word].update([right[j] for at, j in links if at == i] or [None])
        counts[None].update(word for j, word in enumerate(right) if all(j != at for _, at in links))
    return lambda word, given: counts[given][word] / counts[given].total()


def table(connection, source_lang="de"):
    rows = records(connection, "FROM phrase_table WHERE source_lang = ?", [source_lang])
    by_pair = {(row["source"], row["target"]): row for row in rows}
    assert len(by_pair) == len(rows)
    return by_pair


@pytest.mark.parametrize(("seed", "longest"), [(0, 1), (1, 3), (2, 7), (3, 8)])
def test_both_directions_follow_the_definitions(connection, add_aligned, monkeypatch, seed, longest):
    monkeypatch.setattr(phrase_table, "_BATCH_CHARACTERS", 500)
    rows = random_rows(seed)
    add_aligned(rows)
    build_phrase_tables(connection, max_length=longest)
    for lang, its_rows in (("de", rows), ("en", turned(rows))):
        found, probability = defaultdict(list), word_probabilities(its_rows)
        sources, targets = Counter(), Counter()
        for _, source, target, links, counts in occurrences(its_rows, longest):
            found[source, target].append((links, counts))
            sources[source] += 1
            targets[target] += 1
        ours = table(connection, lang)
        assert ours.keys() == found.keys()
        for (source, target), seen in found.items():
            row, shapes = ours[source, target], Counter(links for links, _ in seen)
            assert row["p_target_given_source"] == pytest.approx(len(seen) / sources[source])
            assert row["p_source_given_target"] == pytest.approx(len(seen) / targets[target])
            assert row["orientations"] == [sum(column) for column in zip(*(c for _, c in seen), strict=True)]
            best = [links for links, count in shapes.items() if count == max(shapes.values())]
            assert parse_links(row["links"]) in best
            weights = [lexical_weight(source, target, links, probability) for links in best]
            assert any(row["lex_target_given_source"] == pytest.approx(weight, rel=1e-5) for weight in weights)


def lexical_weight(source, target, links, probability):
    partners = ([source.split()[i] for i, j in links if j == at] or [None] for at in range(len(target.split())))
    return prod(
        sum(probability(word, given) for given in its) / len(its)
        for word, its in zip(target.split(), partners, strict=True)
    )


def test_pruning_is_fishers_exact_test(connection, add_aligned):
    rows = [*random_rows(5, count=150, longest=4), ("einmal", "once", "0-0"), *[("zweimal", "twice", "0-0")] * 2]
    add_aligned(rows)
    (summary,) = build_phrase_tables(connection, prune=True)
    seen = {row[:3] for row in occurrences(rows, 7)}
    sources, targets = (Counter(text for _, text in {(row[0], row[side]) for row in seen}) for side in (1, 2))
    pairs, n = Counter(row[1:] for row in seen), len(rows)

    def p_value(a, b, both):
        return Fraction(sum(comb(a, k) * comb(n - a, b - k) for k in range(both, min(a, b) + 1)), comb(n, b))

    expected = {(s, t) for (s, t), both in pairs.items() if p_value(sources[s], targets[t], both) < Fraction(1, n)}
    assert table(connection).keys() == expected
    assert ("zweimal", "twice") in expected
    assert ("einmal", "once") not in expected
    assert (summary.extracted, summary.kept) == (len(pairs), len(expected))


def test_union_of_aligners(connection, add_aligned):
    add_aligned([("a b", "x y", "0-0 1-1")], "straight")
    add_aligned([("a b", "x y", "0-1 1-0")], "crossed")
    build_phrase_tables(connection)
    rows = table(connection)
    assert (rows["a b", "x y"]["aligners"], rows["a b", "x y"]["pair_count"]) == (["crossed", "straight"], 1)
    assert (rows["a", "x"]["aligners"], rows["a", "x"]["p_target_given_source"]) == (["straight"], 0.5)
    build_phrase_tables(connection, aligners=["crossed"])
    assert table(connection).keys() == {("a b", "x y"), ("a", "y"), ("b", "x")}


def test_text_without_links_gives_an_empty_table(connection, add_aligned):
    add_aligned([("a b", "x y", "")])
    assert build_phrase_tables(connection)[0].kept == 0


def test_refusals(connection, add_corpus, add_aligned):
    add_corpus(connection, ["de", "en"], [("a", "x")])
    with pytest.raises(ParanormError, match="run paranorm align first"):
        build_phrase_tables(connection)
    add_aligned([("a", "x", "0-0")])
    with pytest.raises(ParanormError, match="from 1 to 8 words"):
        build_phrase_tables(connection, max_length=9)
    with pytest.raises(ParanormError, match="no alignment named hmm, only given"):
        build_phrase_tables(connection, aligners=["hmm"])
    add_corpus(connection, ["en", "de"], [("y", "b")])
    with pytest.raises(ParanormError, match="corpus2 was loaded after"):
        build_phrase_tables(connection)


def test_no_batch_stays_in_memory_until_the_commit(connection, add_aligned, monkeypatch):
    monkeypatch.setattr(phrase_table, "_BATCH_CHARACTERS", 5000)
    add_aligned(random_rows(0, count=1000))
    gc.collect()
    before = pyarrow.total_allocated_bytes()
    build_phrase_tables(connection, max_length=2)
    gc.collect()
    assert pyarrow.total_allocated_bytes() - before < 10_000
