"""Matching keys beside their peers, on held-out sentences: benchmarks/keys.py SHARED_FOLDER [--lang ja] [--half]

Merged is the share of sentence pairs with one translation, differing beyond contractions, that a method calls the same.
Collisions is the share of contrast twins that it calls the same. Both are as in the folder's yardsticks/score.py.
A peer whose package is missing is left out: nltk, onnxruntime with tokenizers 1 and huggingface_hub,
sudachipy with sudachidict-core.
"""

import argparse
import importlib
import itertools
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from paranorm import Normalizer

Pairs = Sequence[tuple[str, str]]
# How alike the two sentences of each pair are. A key gives 0 or 1.
Method = Callable[[Pairs], list[float]]

# Lucene's, which keep the pronouns that longer lists drop.
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be but by for if in into is it no not of on or such that the their then there these they "
        "this to was will with",
    )
)
_MINILM = "Xenova/all-MiniLM-L6-v2"


def by_key(keys: Callable[[list[str]], list[str]], fold: Callable[[str], str]) -> Method:
    def compare(pairs: Pairs) -> list[float]:
        texts = sorted(set(itertools.chain(*pairs)))
        key = dict(zip(texts, map(fold, keys(texts)), strict=True))
        return [float(key[one] == key[other]) for one, other in pairs]

    return compare


def edit_distance(pairs: Pairs) -> list[float]:
    return [Levenshtein.normalized_similarity(one.lower(), other.lower()) for one, other in pairs]


def stems(texts: list[str]) -> list[str]:
    stem = importlib.import_module("nltk.stem").SnowballStemmer("english").stem
    words = (re.findall(r"\w+", text.lower()) for text in texts)
    return [" ".join(stem(word) for word in own if word not in _STOP_WORDS) for own in words]


def sudachi(texts: list[str]) -> list[str]:
    tokenize = importlib.import_module("sudachipy").Dictionary().tokenizer().tokenize
    return ["".join(word.normalized_form() for word in tokenize(text)) for text in texts]


def minilm(pairs: Pairs) -> list[float]:
    numpy, hub, runtime, tokenizers = map(
        importlib.import_module, ("numpy", "huggingface_hub", "onnxruntime", "tokenizers")
    )
    model = runtime.InferenceSession(hub.hf_hub_download(_MINILM, "onnx/model_quantized.onnx"))
    tokenizer = tokenizers.Tokenizer.from_file(hub.hf_hub_download(_MINILM, "tokenizer.json"))
    tokenizer.padding = None
    encode = tokenizer.compile().encode
    texts = sorted(set(itertools.chain(*pairs)))
    encoded = sorted(((list(encode(text).ids), text) for text in texts), key=lambda row: len(row[0]))
    vectors: dict[str, Any] = {}
    for _, same_length in itertools.groupby(encoded, lambda row: len(row[0])):
        while batch := list(itertools.islice(same_length, 128)):
            ids = numpy.array([row[0] for row in batch])
            means = model.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})[
                0
            ].mean(1)
            vectors.update(
                zip((row[1] for row in batch), means / numpy.linalg.norm(means, axis=1, keepdims=True), strict=True)
            )
    return [float(vectors[one] @ vectors[other]) for one, other in pairs]


def figures(method: Method, same: Pairs, twins: Pairs, cuts: Sequence[float]) -> Iterator[tuple[float, float]]:
    """A similarity is cut where it gives each share of collisions in `cuts`."""
    scores = method([*same, *twins])
    of_same, of_twins = scores[: len(same)], sorted(scores[len(same) :], reverse=True)
    for threshold in [of_twins[int(cut * len(twins))] for cut in cuts] or [0.5]:
        merged, collisions = (100 * sum(score > threshold for score in own) / len(own) for own in (of_same, of_twins))
        yield merged, collisions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--lang", choices=("en", "ja"), default="en")
    parser.add_argument("--rules", help="Default: the language's pack.")
    parser.add_argument("--half", action="store_true", help="Only the pairs of one half, for tuning.")
    parser.add_argument("--twins", type=int, help="Use about this many twins, since embedding them all takes minutes.")
    arguments = parser.parse_args()
    sys.path.insert(0, str(arguments.shared / "yardsticks"))
    score, lang = importlib.import_module("score"), arguments.lang

    files = sorted(arguments.shared.glob(f"corpora/tatoeba.en-{'*' if lang == 'en' else lang}.dev.tsv.gz"))
    groups = score.read_groups(files, 1 if lang == "en" else 2)
    pairs = sorted({pair for group in groups for pair in itertools.combinations(group, 2)})
    same = [pair for pair in pairs if len(set(map(score.fold_contractions, pair))) == 2]
    same = [pair for pair in same if not (arguments.half and zlib.crc32(pair[0][:12].encode()) % 2)]
    twins = score.make_twins(
        sorted(set(itertools.chain(*groups))), arguments.shared / f"yardsticks/contrasts.{lang}.tsv"
    )
    twins = twins[:: max(1, len(twins) // (arguments.twins or len(twins)))]

    normalizer = Normalizer(arguments.rules or lang)
    methods: list[tuple[str, Method, list[float]]] = [
        ("Keys", by_key(normalizer.keys, score.fold), []),
        ("Edit distance", edit_distance, [0.01]),
    ]
    if lang == "en":
        methods += [("Stems, without stop words", by_key(stems, score.fold), []), ("MiniLM", minilm, [0.01, 0.05])]
    else:
        methods += [("Sudachi's normalized forms", by_key(sudachi, score.fold), [])]
    print(f"{len(same):,} pairs, {len(twins):,} twins\n\n| Method | Merged % | Collisions % |\n|---|--:|--:|")
    for name, method, cuts in methods:
        try:
            for merged, collisions in figures(method, same, twins, cuts):
                print(f"| {name} | {merged:.1f} | {collisions:.2f} |", flush=True)
        except ImportError as error:
            print(f"{name} needs {error.name}", file=sys.stderr)


if __name__ == "__main__":
    main()
