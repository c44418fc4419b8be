"""DP-matching: where two sentences differ, by their shortest edit script."""

from typing import NamedTuple

from rapidfuzz.distance import Levenshtein


class Difference(NamedTuple):
    left_context: str
    words_a: str
    words_b: str
    right_context: str
    tags_a: str | None
    tags_b: str | None


DIFFERENCES_TYPE = f"STRUCT({', '.join(f'{field} VARCHAR' for field in Difference._fields)})[]"


def dp_match(
    marked_a: str, marked_b: str, tags_a: str | None = None, tags_b: str | None = None, *, max_variants: int
) -> list[Difference] | None:
    """Match words between head and end marks. None where either sentence has over `max_variants` variant words."""
    a, b = marked_a.split(" "), marked_b.split(" ")
    # Tags only tell more words apart, so a pair that is too far apart without them is with them too.
    if Levenshtein.distance(a, b, score_cutoff=2 * max_variants) > 2 * max_variants:
        return None
    # The last end marks are left out, or one could match an inner end mark of the other text.
    if tags_a and tags_b:
        pos_a, pos_b = tags_a.split(" "), tags_b.split(" ")
        script = Levenshtein.editops(list(zip(a, pos_a, strict=True))[:-1], list(zip(b, pos_b, strict=True))[:-1])
    else:
        pos_a = pos_b = []
        script = Levenshtein.editops(a[:-1], b[:-1])
    differences = []
    at_a = at_b = variants_a = variants_b = 0
    for block in script.as_matching_blocks():
        start_a, start_b = block.a, block.b
        if start_a > at_a or start_b > at_b:
            variants_a += start_a - at_a
            variants_b += start_b - at_b
            if variants_a > max_variants or variants_b > max_variants:
                return None
            differences.append(
                Difference(
                    a[at_a - 1],
                    " ".join(a[at_a:start_a]),
                    " ".join(b[at_b:start_b]),
                    a[start_a],
                    " ".join(pos_a[at_a:start_a]) or None,
                    " ".join(pos_b[at_b:start_b]) or None,
                )
            )
        at_a, at_b = start_a + block.size, start_b + block.size
    return differences
