"""The beam search against an exhaustive one."""

import random
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow
import pytest

from paranorm.translation.arpa import read_arpa
from paranorm.translation.decoder import Decoder, SearchSettings, Table
from paranorm.translation.optimizer import optimize

pytestmark = pytest.mark.slow

TARGETS = "uvwxy"


def bigram_model(rng):
    """Return the model, and a function that scores a sentence from the same numbers."""
    unigrams = {word: (-rng.uniform(0.5, 2), -rng.random()) for word in ("<unk>", "<s>", "</s>", *TARGETS)}
    bigrams = {pair: -rng.random() for pair in product(("<s>", *TARGETS), ("</s>", *TARGETS)) if rng.random() < 0.5}
    lines = ["\\data\\", f"ngram 1={len(unigrams)}", f"ngram 2={len(bigrams)}", "\\1-grams:"]
    lines += [f"{prob} {word} {backoff}" for word, (prob, backoff) in unigrams.items()]
    lines += ["\\2-grams:", *(f"{prob} {one} {other}" for (one, other), prob in bigrams.items()), "\\end\\"]
    Path("lm.arpa").write_text("\n".join(lines))

    def score(words):
        pairs = zip(["<s>", *words], [*words, "</s>"], strict=True)
        return np.log(10) * sum(bigrams.get((a, b), unigrams[a][1] + unigrams[b][0]) for a, b in pairs)

    return read_arpa("lm.arpa"), score


def random_table(rng, sentence):
    spans = {" ".join(sentence[i : i + n]) for n in (1, 2, 3) for i in range(len(sentence)) if rng.random() < 1 / n}
    rows = [
        (source, " ".join(rng.choices(TARGETS, k=rng.randint(1, 2))))
        for source in sorted(spans)
        for _ in range(rng.randint(1, 2))
    ]
    numbers = np.array([[-rng.random() for _ in range(8)] for _ in rows], np.float32)
    # Equal forward scores let hypotheses with different options recombine.
    numbers[::2, 5:] = -0.5
    return Table(*map(pyarrow.array, zip(*rows, strict=True)), numbers[:, :2].copy(), numbers[:, 2:].copy())


def derivations(sentence, table, limit, open_words, previous=(0, 0, None)):
    """Yield the words and features of every derivation that Moses's distortion limit allows."""
    if not open_words:
        yield [], np.zeros(10)
    for row, source in enumerate(table.sources.to_pylist()):
        for start in open_words:
            stop = start + len(source.split())
            jump, span = abs(start - previous[1]), set(range(start, stop))
            too_far = jump > limit or (start != min(open_words) and stop - min(open_words) > limit)
            if too_far or sentence[start:stop] != source.split() or not span <= open_words:
                continue
            turn = 0 if start == previous[1] else 1 if stop == previous[0] else 2
            own = np.concatenate([[0, -jump], np.zeros(6), table.features[row]])
            own[2 + turn] = table.reordering[row, turn]
            if previous[2] is not None:
                own[5 + turn] = table.reordering[previous[2], 3 + turn]
            for words, features in derivations(sentence, table, limit, open_words - span, (start, stop, row)):
                yield table.targets[row].as_py().split() + words, features + own


@pytest.mark.parametrize("seed", range(24))
def test_a_wide_beam_finds_the_exact_nbest_list(seed):
    rng, limit = random.Random(seed), (0, 2, 3, 6)[seed % 4]
    sentence = rng.choices("abcd", k=rng.randint(1, 5 if limit > 3 else 6))
    (lm, lm_score), table = bigram_model(rng), random_table(rng, sentence)
    weights = np.array([rng.uniform(-0.3, 1) for _ in range(10)])
    best = {}
    for words, features in derivations(sentence, table, limit, set(range(len(sentence)))):
        features[0] = lm_score(words)
        best[tuple(words)] = max(best.get(tuple(words), -np.inf), features @ weights)

    decoder = Decoder(table, lm, weights, SearchSettings(limit, 2000))
    found = decoder.translate(sentence, 10)
    scores = found.features @ weights
    assert scores == pytest.approx(sorted(best.values(), reverse=True)[:10], abs=1e-3)
    assert scores == pytest.approx([best[tuple(decoder.spell(found, rank))] for rank in range(len(scores))], abs=1e-3)


@pytest.mark.parametrize(("limit", "beam"), [(0, 1), (6, 1), (30, 3)])
def test_the_narrowest_beam_translates_each_word_of_a_long_sentence_once(limit, beam):
    rng, sentence = random.Random(1), [f"s{at}" for at in range(1000)]
    phrases = pyarrow.array([*sentence, " ".join(sentence[5:35])])
    table = Table(phrases, phrases, np.zeros((1001, 2), np.float32), np.zeros((1001, 6), np.float32))
    # A negative weight makes it jump as far as it may.
    decoder = Decoder(table, bigram_model(rng)[0], np.array([1, -1.0, *[0] * 8]), SearchSettings(limit, beam))
    found = decoder.translate(sentence, 5)
    assert sorted(decoder.spell(found, len(found.features) - 1)) == sorted(sentence)
    assert (decoder.spell(found) == sentence) == (limit == 0)


def test_tuning_learns_to_imitate_other_weights_and_repeats_with_its_seed():
    rng = random.Random(1)
    sentences = [rng.choices("abcdefgh", k=6) for _ in range(150)]
    table = random_table(rng, [word for sentence in sentences for word in sentence])
    hidden, start = np.array([0.2, 0.5, *[0.3] * 6, 3, -2]), np.array([1.0, 0.5, *[0.3] * 6, 0, 1])
    decoder = Decoder(table, bigram_model(rng)[0], hidden, SearchSettings(2, 20))
    pairs = [(" ".join(words), " ".join(decoder.spell(decoder.translate(words)))) for words in sentences]

    (first, scores), (again, _), (other, _) = (optimize(decoder, pairs, start, seed=s, rounds=5) for s in (1, 1, 2))
    assert scores[-1] > 2 * scores[0]
    assert first.tolist() == again.tolist() != other.tolist()
