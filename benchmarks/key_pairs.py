"""Draw pairs of texts that share a key through wording alone, to be labelled: key_pairs.py RULES COUNT FILE...

The files are gzipped TSV with the rules' language first. With --unseen, one text of each pair is from a .dev. file or a
dev folder.
"""

import argparse
import gzip
import itertools
import random
from collections import defaultdict
from pathlib import Path

from paranorm import Normalizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules")
    parser.add_argument("count", type=int)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seen: set[str] = set()
    held_out: set[str] = set()
    for path in arguments.files:
        with gzip.open(path, "rt", encoding="utf-8", newline="\n") as rows:
            (held_out if ".dev." in path.name or path.parent.name == "dev" else seen).update(
                row.split("\t")[0] for row in rows
            )
    texts, normalizer = sorted(seen | held_out), Normalizer(arguments.rules)
    # Of texts that differ only in form, one stands for all.
    groups: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for text, key, words in zip(texts, normalizer.keys(texts), normalizer.keyer.bare_words(texts), strict=True):
        letters = words.replace(" ", "")
        if key and groups[key].get(letters) not in seen:
            groups[key][letters] = text
    pairs = [pair for group in groups.values() for pair in itertools.combinations(group.values(), 2)]
    pairs = [pair for pair in pairs if not (arguments.unseen and seen.issuperset(pair))]
    for pair in random.Random(arguments.seed).sample(pairs, min(arguments.count, len(pairs))):
        print(*pair, sep="\t")


if __name__ == "__main__":
    main()
