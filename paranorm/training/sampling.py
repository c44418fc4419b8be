"""Draw rewrites to label from text that the rules were not mined from."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from paranorm.store.database import Connection
from paranorm.text.boundaries import END, HEAD, is_clitic, join_words
from paranorm.text.tokenizer import marking_tokenizer
from paranorm.training.labels import Item, Task
from paranorm.training.measuring import measure_features

_EXCERPT_WORDS = 12
# A use at 0.8 is then drawn a quarter as often as a sure one: labels matter most near the threshold.
_CONFIDENCE_EXPONENT = 6


class Use(NamedTuple):
    item: Item
    excerpt: str


def draw_uses(
    connection: Connection, lang: str, lines: Iterable[str], weights: Mapping[str, float], size: int, seed: int
) -> list[Use]:
    """The likelier a use is to be safe, the likelier it is drawn. A pair weighs as the square root of its uses."""
    uses = list({use.item: use for use in _find_uses(connection, lang, lines)}.values())
    by_pair = defaultdict(list)
    for use, features in zip(
        uses, measure_features(connection, Task.RULES, lang, [use.item for use in uses]), strict=True
    ):
        if features:
            score = sum(value * weights.get(name, 0) for name, value in features.items())
            by_pair[use.item[:2]].append((use, (1 + math.exp(-score)) ** -_CONFIDENCE_EXPONENT))
    generator = random.Random(seed)
    keyed = [
        (generator.expovariate(chance / math.sqrt(1 + sum(other for _, other in pair_uses))), use)
        for pair_uses in by_pair.values()
        for use, chance in pair_uses
    ]
    return [use for _, use in sorted(keyed)[:size]]


def _find_uses(connection: Connection, lang: str, lines: Iterable[str]) -> Iterator[Use]:
    majors = defaultdict(list)
    query = "SELECT minor, major FROM cooccurring_wordings WHERE lang = ? ORDER BY ALL"
    for minor, major in connection.execute(query, [lang]).fetchall():
        majors[minor].append(major)
    for line in map(marking_tokenizer(lang), lines):
        words = line.split(" ")
        for start in range(1, len(words) - 1):
            for stop in range(start + 1, min(start + 5, len(words))):
                phrase = " ".join(words[start:stop])
                minor = phrase[:1].lower() + phrase[1:] if words[start - 1] == HEAD and phrase not in majors else phrase
                for major in majors.get(minor, ()) if not is_clitic(words[stop]) else ():
                    change = f"[{join_words(words[start:stop])} => {join_words(major.split(' '))}]"
                    around = [
                        *words[max(0, start - _EXCERPT_WORDS) : start],
                        change,
                        *words[stop : stop + _EXCERPT_WORDS],
                    ]
                    excerpt = join_words(["." if word == END else word for word in around if word != HEAD])
                    yield Use(Item(minor, major, f"{words[start - 1]} {words[stop]}"), excerpt)
