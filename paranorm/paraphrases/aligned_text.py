"""A batch of aligned sentence pairs as flat arrays, so that NumPy can work on all of them at once.

The words of each side are laid end to end, with an empty word at each sentence edge. The edges of the two sides are
linked to each other, as Moses assumes when it counts orientations.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy
import pyarrow
import pyarrow.compute as pc
from numpy.typing import NDArray

Positions = NDArray[numpy.int64]


@dataclass
class Side:
    words: pyarrow.Array
    edges: Positions
    linked: Positions
    """This side's end of each link between words."""

    @cached_property
    def link_counts(self) -> Positions:
        return numpy.bincount(self.linked, minlength=len(self.words))

    @cached_property
    def is_edge(self) -> NDArray[numpy.bool]:
        marks = numpy.zeros(len(self.words), bool)
        marks[self.edges] = True
        return marks

    @cached_property
    def unlinked(self) -> Positions:
        return numpy.flatnonzero((self.link_counts == 0) & ~self.is_edge)

    def phrases(self, first: Positions, last: Positions) -> pyarrow.Array:
        """The text of each span. A span that several pairs share is joined once."""
        spans, which = numpy.unique(first * len(self.words) + last, return_inverse=True)
        starts, ends = numpy.divmod(spans, len(self.words))
        owners, steps = repeat_with_steps(ends - starts + 1)
        offsets = numpy.concatenate([[0], numpy.cumsum(ends - starts + 1)])
        lists = pyarrow.LargeListArray.from_arrays(offsets, self.words.take(starts[owners] + steps))
        return pc.binary_join(lists, pyarrow.scalar(" ", self.words.type)).take(which)


class AlignedText:
    def __init__(self, sentences: pyarrow.Table) -> None:
        """`sentences` has the columns source, target and links."""
        items = pc.ascii_split_whitespace(sentences["links"].combine_chunks())
        is_link = pc.not_equal(items.flatten(), "")
        rows = pc.list_parent_indices(items).filter(is_link).to_numpy()
        ends = pc.split_pattern(items.flatten().filter(is_link), "-").flatten().cast(pyarrow.int64()).to_numpy()
        self.source = _side(sentences["source"], rows, ends[0::2])
        self.target = _side(sentences["target"], rows, ends[1::2])

    def word_pairs(self) -> pyarrow.Table:
        """The words of each link; then each unlinked source word, and each unlinked target word, with an empty word."""
        source, target = self.source, self.target
        source_at = numpy.concatenate([source.linked, source.unlinked, numpy.zeros_like(target.unlinked)])
        target_at = numpy.concatenate([target.linked, numpy.zeros_like(source.unlinked), target.unlinked])
        return pyarrow.table(
            {
                "source": source.words.take(source_at),
                "target": target.words.take(target_at),
                "source_at": source_at,
                "target_at": target_at,
            }
        )

    def are_linked(self, source_at: Positions, target_at: Positions) -> NDArray[numpy.bool]:
        keys = source_at * len(self.target.words) + target_at
        # The last edge has the highest key of all, so no search runs off the end.
        found: NDArray[numpy.bool] = self._link_keys[numpy.searchsorted(self._link_keys, keys)] == keys
        return found

    @cached_property
    def _link_keys(self) -> Positions:
        source_at, target_at = (numpy.concatenate([side.linked, side.edges]) for side in (self.source, self.target))
        keys: Positions = numpy.sort(source_at * len(self.target.words) + target_at)
        return keys


def repeat_with_steps(counts: Positions) -> tuple[Positions, Positions]:
    """For counts 2, 3: the indices 0, 0, 1, 1, 1 and the steps 0, 1, 0, 1, 2."""
    owners = numpy.repeat(numpy.arange(len(counts)), counts)
    return owners, numpy.arange(len(owners)) - (numpy.cumsum(counts) - counts)[owners]


def _side(sentences: pyarrow.ChunkedArray, link_rows: Positions, link_positions: Positions) -> Side:
    led_by_edge = pc.utf8_replace_slice(sentences.cast(pyarrow.large_string()).combine_chunks(), 0, 0, " ")
    words = pc.split_pattern(pyarrow.concat_arrays([led_by_edge, pyarrow.array([""], led_by_edge.type)]), " ")
    edges = words.offsets.to_numpy()[:-1].astype(numpy.int64)
    return Side(words.flatten(), edges, edges[link_rows] + 1 + link_positions)
